from importlib import metadata

version = metadata.version("pvmart")
