"""Reading a page as a person would."""

from html.parser import HTMLParser


class Page(HTMLParser):
    """`sections` holds each section's text, `rows` each table row's cells, and `tags` every start tag."""

    def __init__(self, html):
        super().__init__()
        self.tags, self.rows, self.sections = [], [], {"": ""}
        self._section, self._in_cell = "", False
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))
        if tag == "section":
            self._section = dict(attributes)["id"]
            self.sections[self._section] = ""
        if tag == "tr":
            self.rows.append([])
        self._in_cell = tag in ("td", "th")

    def handle_endtag(self, tag):
        self._in_cell = False

    def handle_data(self, data):
        self.sections[self._section] += data
        if self._in_cell:
            self.rows[-1].append(data)

    @property
    def text(self):
        return "".join(self.sections.values())

    def count(self, tag):
        return sum(name == tag for name, _ in self.tags)

    def row(self, label):
        return next(cells[1:] for cells in self.rows if cells[:1] == [label])
