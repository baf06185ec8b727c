"""Small files of invented players in each source's layout, and ways to save and read them."""

import csv
import io
import os
import zipfile
from datetime import UTC, datetime

import openpyxl
import pyarrow as pa

from tennis_assets.sources.reading import read_parts
from tennis_assets.sources.selection import ImportReport
from tennis_assets.store.parquet import to_frame

WORKBOOK = """\
ATP,Location,Tournament,Date,Series,Court,Surface,Round,Best of,Winner,Loser,WRank,LRank,WPts,LPts,\
W1,L1,W2,L2,W3,L3,Wsets,Lsets,Comment,B365W,B365L,PSW,PSL,AvgW,AvgL
7,Port Elm,Elm Open,2024-03-12,ATP250,Outdoor,Clay,Quarterfinals,3,Alder A.,Birch B.,12,87,2725,640,\
6,4,6,3,,,2,0,Completed,1.25,3.75,1.285,4.02,1.26,3.8
7,Port Elm,Elm Open,2024-03-13,ATP250,Outdoor,Clay,Quarterfinals,3,Cèdre J.P.,O'Dane D.,45,1203,1010,9,\
7,6,3,6,6,2,2,1,Completed,1.1,7,1.12,7.5,1.11,6.9
7,Port Elm,Elm Open,2024-03-15,ATP250,Outdoor,Clay,Semifinals,3,Alder A.,Cèdre J.P.,12,45,2725,1010,\
6,1,2,0,,,1,0,Retired,1.5,2.5,1.55,2.62,1.52,2.55
7,Port Elm,Elm Open,2024-03-17,ATP250,Outdoor,Clay,The Final,3,Van Fir F.,Alder A.,30,12,1400,2725,\
,,,,,,,,Walkover,2.2,1.66,,,2.25,1.64
"""
SACKMANN = """\
tourney_id,tourney_name,surface,draw_size,tourney_level,tourney_date,match_num,winner_id,winner_seed,\
winner_entry,winner_name,winner_hand,winner_ht,winner_ioc,winner_age,loser_id,loser_seed,loser_entry,\
loser_name,loser_hand,loser_ht,loser_ioc,loser_age,score,best_of,round,minutes,w_ace,w_svpt,l_ace,l_svpt,\
winner_rank,winner_rank_points,loser_rank,loser_rank_points
2024-0301,Port Elm,Clay,32,A,20240311,296,100901,1,,Anton Alder,R,188,SWE,27.1,100902,,Q,\
Bruno Birch,L,180,GER,22.4,6-4 6-3,3,QF,81,7,55,0,61,12,2725,87,640
2024-0301,Port Elm,Clay,32,A,20240311,297,100903,4,,Jean Paul Cèdre,R,175,FRA,31.9,200904,,WC,\
Dario O'Dane,U,,IRL,18.2,7-6(5) 3-6 6-2,3,QF,152,3,101,11,98,45,1010,1203,9
2024-0301,Port Elm,Clay,32,A,20240311,299,100901,1,,Anton Alder,R,188,SWE,27.1,100903,4,,\
Jean Paul Cèdre,R,175,FRA,31.9,6-1 2-0 RET,3,SF,40,2,24,1,30,12,2725,45,1010
"""
TENNISMYLIFE = """\
tourney_id,tourney_name,surface,draw_size,tourney_level,indoor,tourney_date,match_num,winner_id,winner_name,\
winner_age,loser_id,loser_name,loser_age,score,best_of,round,minutes
2024-301,Port Elm,Clay,32,250,O,20240312,1,A0X1,Anton Alder,27.104,BK92,Bruno Birch,22.431,6-4 6-3,3,QF,81
2024-301,Port Elm,Clay,32,250,O,20240313,2,C977,Jean Paul Cèdre,31.9,O0E5,Dario O'Dane,18.2,6-0 6-2,3,QF,52
2024-301,Port Elm,Clay,32,250,O,20240315,3,A0X1,Anton Alder,27.104,C977,Jean Paul Cèdre,31.9,6-1 6-1,3,SF,60
"""
VALUEBETENNIS = """\
\ufeffmatch_id;date;tournoi;tournoi_id;categorie;genre;surface;tour;joueur1;joueur1_id;joueur2;joueur2_id;\
cote1_ouverture;cote2_ouverture;cote1_cloture;cote2_cloture;vainqueur_id;score;duree_min
501;2024-03-12 15:15:00;Elm Open;71;Main tour;atp;terre battue;9;Bruno Birch;12;Anton Alder;11;\
3.9;1.3;4.02;1.285;11;4-6 3-6;81
502;2024-03-13 00:00:00;W35 Oakby;72;Challenger;wta;dur intérieur;4;Greta Gorse;21;Hana Maria Hazel;22;\
1.8;2.05;1.75;2.1;21;6-2 3-1;
503;2024-03-17 11:00:00;Elm Open;71;Main tour;atp;terre battue;12;Anton Alder;11;Felix Van Fir;15;\
1.6;2.4;;;;;
"""
KAGGLE = """\
Tournament,Date,Series,Court,Surface,Round,Best of,Player_1,Player_2,Winner,Rank_1,Rank_2,Pts_1,Pts_2,\
Odd_1,Odd_2,Score
Elm Open,2024-03-12,ATP250,Outdoor,Clay,Quarterfinals,3,Birch B.,Alder A.,Alder A.,87,12,640,2725,3.75,1.25,\
4-6 3-6
Elm Open,2024-03-15,ATP250,Outdoor,Clay,Semifinals,3,Alder A.,Cèdre J.P.,Alder A.,12,45,-1,-1,-1.0,-1.0,\
6-1 6-1
"""
SACKMANN_PLAYERS = """\
player_id,name_first,name_last,hand,dob,ioc,height,wikidata_id
100901,Anton,Alder,R,19970123,SWE,188,Q1
100902,Bruno,Birch,L,20011005,GER,180,
100903,Jean Paul,Cèdre,U,,FRA,,
"""
TENNISMYLIFE_PLAYERS = """\
"id","player","atpname","birthdate","weight","height","turnedpro","birthplace","coaches","hand","ioc"
"A0X1","Anton Alder","Anton Alder",19970123,82,188,2015,"Port Elm, Sweden","René Rowan","R","SWE"
"""
OWN_PLAYERS = """\
name,tour,height,weight,birth date,hand
Anton Alder,atp,188,82.5,1997-01-23,right
Greta Gorse,wta,171,63,2001-10-05,left
Jean Paul Cèdre,atp,,70,1992-04-17,
"""
ALIASES = """\
alias,player,tour,first_season,last_season
Gorse G.,Greta Hazel,wta,2019,2022
Cedre J.,Jean Paul Cèdre,,,
Alder An.,Anton Alder,atp,2020,
"""
FIXTURES = """\
date,tournament,round,surface,best_of,player_a,player_b,odds_a,odds_b
2024-03-18,Elm Open,QF,clay,3,Anton Alder,Bruno Birch,1.25,4.1
2024-03-19,Elm Open,QF,clay,3,Jean Paul Cèdre,Dario O'Dane,2.375,1.6
2024-04-02,Oakby Masters,R64,hard,5,Felix Van Fir,Alder A.,,
"""
DRAW = """\
Anton Alder [1]
Bye
Bruno Birch
Qualifier
Jean Paul Cèdre
Dario O'Dane
Milo Maple
Felix Van Fir [2]
"""


def rows_in(text, separator=","):
    return list(csv.reader(io.StringIO(text), delimiter=separator))


def as_csv(rows, separator=",", **options):
    stream = io.StringIO()
    csv.writer(stream, delimiter=separator, **options).writerows(rows)
    return stream.getvalue()


def edited(text, row, **cells):
    """`text` with other cells in one data row, counted from 0. An underscore may stand for a space."""
    separator = ";" if ";" in text else ","
    header, *rows = rows_in(text, separator)
    for name, value in cells.items():
        rows[row][header.index(name if name in header else name.replace("_", " "))] = value
    return as_csv([header, *rows], separator)


def without(text, *columns):
    rows = rows_in(text)
    kept = [position for position, name in enumerate(rows[0]) if name not in columns]
    return as_csv([row[position] for position in kept] for row in rows)


def _typed(cell):
    for convert in (float, lambda text: datetime.strptime(text, "%Y-%m-%d")):
        try:
            return convert(cell)
        except ValueError:
            continue
    return cell or None


def as_xlsx(saved=datetime(2024, 12, 1), **sheets):
    """A workbook with real numbers and dates, which states when it was `saved`."""
    workbook, stream = openpyxl.Workbook(), io.BytesIO()
    workbook.remove(workbook.active)
    for name, text in sheets.items():
        sheet = workbook.create_sheet(name)
        for row in rows_in(text):
            sheet.append([_typed(cell) for cell in row])
    workbook.properties.modified = saved
    # `Workbook.save` would put the present time in its place.
    openpyxl.writer.excel.ExcelWriter(workbook, zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED)).save()
    return stream.getvalue()


def _bytes(content):
    return content.encode() if isinstance(content, str) else content


def as_zip(members):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return stream.getvalue()


def save(path, content, day="2024-12-01"):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(_bytes(content))
    moment = datetime.fromisoformat(day).replace(tzinfo=UTC).timestamp()
    os.utime(path, (moment, moment))
    return path


def read(content, name="file.csv"):
    """The raw rows of a file that must be accepted."""
    report = ImportReport()
    parts = read_parts(_bytes(content), name, report)
    assert not report.refused
    return to_frame(pa.concat_tables(part.rows for part in parts))


def refusal(content, name="file.csv"):
    report = ImportReport()
    assert not read_parts(_bytes(content), name, report)
    ((_, reason),) = report.refused
    return reason


def values(column):
    return column.astype(object).where(column.notna(), None).tolist()


def days(column):
    return values(column.dt.strftime("%Y-%m-%d"))
