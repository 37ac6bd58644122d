"""`python -m seabattle` is `sb`."""

from seabattle.cli import main

if __name__ == "__main__":
    main()
