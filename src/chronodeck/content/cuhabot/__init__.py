"""CUHAbot's format: a skills table with a `config` column of components."""
