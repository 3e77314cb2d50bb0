"""What `import boxcar` offers. Nothing here opens a window.

Every function raises BoxCarError, with one line that names the cause, for bad input.
"""
