"""A report section per study, with our figures beside the published ones."""
