import gc

# Python's collector crashes if it frees a Qt object while running on a worker, so the window
# collects on a timer of its own. Turning it off this early also shortens the launch.
gc.disable()
