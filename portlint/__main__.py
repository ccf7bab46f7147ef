"""`python -m portlint`."""

from portlint.cli import run

if __name__ == "__main__":
    run()
