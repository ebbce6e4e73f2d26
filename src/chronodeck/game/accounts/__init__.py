"""Who a player is: passwords, sessions, one-time codes and linked accounts."""
