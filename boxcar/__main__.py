"""Lets `python -m boxcar` stand for `boxcar`."""

from boxcar.cli.main import main

if __name__ == "__main__":
    main()
