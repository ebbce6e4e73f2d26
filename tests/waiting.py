import time

# Only a broken program takes this long, however busy the machine.
PATIENCE = 120


def wait_until(condition, what, pause=time.sleep):
    """Gives the condition's first true value."""
    deadline = time.monotonic() + PATIENCE
    while not (value := condition()):
        assert time.monotonic() < deadline, f"Gave up waiting until {what}"
        pause(0.02)
    return value
