"""The least service of its kind: a durable write and a signature a POST, a read and a template a GET."""

import logging
import socket
import sys
import threading

import peewee
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from flask import Flask, render_template, request
from waitress.server import create_server

PAGE = "<!doctype html><title>Roll {{ roll.id }}</title><p>{{ roll.body }}<p>{{ roll.sig }}"


def serve(file):
    db = peewee.SqliteDatabase(file, pragmas={"journal_mode": "wal", "synchronous": "full"})
    app, key, writer = Flask(__name__), Ed25519PrivateKey.generate(), threading.Lock()
    page = app.jinja_env.from_string(PAGE)

    class Roll(db.Model):
        body = peewee.TextField()
        sig = peewee.TextField()

    @app.post("/rolls")
    def write():
        body = request.get_data()
        sig = key.sign(body).hex()
        with writer, db.atomic("IMMEDIATE"):
            return {"id": Roll.create(body=body.decode(), sig=sig).id, "sig": sig}, 201

    @app.get("/rolls/<int:id>")
    def read(id):
        return render_template(page, roll=Roll.get_by_id(id))

    db.create_tables([Roll])
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    listener = socket.create_server(("127.0.0.1", 0))
    server = create_server(app, sockets=[listener])
    print(f'{{"url": "http://127.0.0.1:{listener.getsockname()[1]}"}}', flush=True)
    server.run()


if __name__ == "__main__":
    serve(sys.argv[1])
