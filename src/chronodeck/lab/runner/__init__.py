"""Fighting many battles or runs, in this process or in others."""
