"""The rules engine: pure, and compiled by mypyc in wheels. Private; see `chronodeck.__all__`."""
