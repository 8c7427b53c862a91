"""The Flask application: the API and the pages over one service."""

from flask import Flask, Response
from werkzeug.exceptions import HTTPException

from rollseal.api import routes
from rollseal.config import Config
from rollseal.perform import Service
from rollseal.refusal import Refusal

BODY_LIMIT = 256_000
_CODES = {404: "not-found", 413: "too-large", 429: "rate-limited"}


def create_app(config: Config | None = None) -> Flask:
    service = Service(config or Config.from_environment())
    app = Flask(__name__, static_folder=None)
    app.extensions["rollseal"] = service
    app.config["MAX_CONTENT_LENGTH"] = BODY_LIMIT
    app.register_blueprint(routes.blueprint(service))

    @app.get("/healthz")
    def health() -> Response:
        with service.store.db.reading():
            service.store.games()
        return routes.json_response({"ok": True})

    @app.errorhandler(Refusal)
    def refused(refusal: Refusal) -> Response:
        return routes.json_response(refusal.as_json(), refusal.status)

    @app.errorhandler(HTTPException)
    def failed(error: HTTPException) -> Response:
        refusal = Refusal(_CODES.get(error.code or 0, "invalid"), error.description or error.name)
        return routes.json_response(refusal.as_json(), error.code or 500)

    return app
