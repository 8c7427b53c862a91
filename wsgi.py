"""The application for any WSGI server, set up from the ROLLSEAL_* environment variables."""

from rollseal.app import create_app

app = create_app()
