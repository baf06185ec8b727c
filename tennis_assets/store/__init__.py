"""The home folder: table schemas, Parquet partitions and the DuckDB catalogue."""
