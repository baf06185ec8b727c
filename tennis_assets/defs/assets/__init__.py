"""The steps of the pipeline, one module per asset group. Each imports its libraries when it runs."""
