"""XLSX files, read and changed in their own XML, so that all else in them stays as it is."""
