"""The workbench: the pages, served to this machine alone."""
