"""The field format: tables with a `config` column of components."""
