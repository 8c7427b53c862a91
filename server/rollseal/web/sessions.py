"""Signing in and out, and joining. A secret link shows a button; only pressing it changes anything."""

import re

from flask import Blueprint, current_app, flash, g, redirect, request, session
from flask.typing import ResponseReturnValue

from rollseal.perform import Caller, Service, ask
from rollseal.play.actions import ACTIONS
from rollseal.refusal import Refusal
from rollseal.web.forms import posted_data, posted_ticket
from rollseal.web.rendering import local, render
from rollseal.web.sheet_form import form_context


def caller() -> Caller:
    """The cookie holds one sign-in for each game."""
    return Caller(sign_ins=session.get("sign_ins", {}))


def _address(path: str) -> str:
    return local(current_app.extensions["rollseal"].config.url) + path


def here() -> str:
    return _address(request.full_path.removesuffix("?"))


def _sign_in(game: str, token: str) -> ResponseReturnValue:
    session.permanent = True
    session["sign_ins"] = {**caller().sign_ins, game: token}
    back = request.form.get("next", "")
    return redirect(_address(back if re.fullmatch(r"/[rg]/[\w/-]+", back, re.ASCII) else f"/g/{game}"), 303)


def add_routes(web: Blueprint, service: Service) -> None:
    @web.get("/")
    def home() -> ResponseReturnValue:
        games = []
        for name in service.games(caller()):
            with service.looking(caller(), name) as look:
                games.append(ask(look, "game"))
        return render("site/home.html", games=games)

    @web.route("/in/<token>", methods=["GET", "POST"])
    def sign_in(token: str) -> ResponseReturnValue:
        game = service.game_of("sign-in", token)
        if request.method == "POST" and "refusal" not in g:
            return _sign_in(game, token)
        with service.looking(Caller(bearer=("sign-in", token)), game) as look:
            return render("site/sign_in.html", invited=ask(look, "game")), 400 if "refusal" in g else 200

    @web.post("/in")
    def sign_in_by_pasted_link() -> ResponseReturnValue:
        if "refusal" in g:
            raise g.refusal
        token = request.form.get("link", "").strip().rstrip("/").rpartition("/")[2]
        return _sign_in(service.game_of("sign-in", token), token)

    @web.post("/out")
    def sign_out() -> ResponseReturnValue:
        if "refusal" in g:
            raise g.refusal
        leaving = request.form.get("game")
        session["sign_ins"] = {game: token for game, token in caller().sign_ins.items() if game != leaving}
        flash("You are signed out on this device.")
        return redirect(_address("/"), 303)

    @web.route("/join/<token>", methods=["GET", "POST"])
    def join(token: str) -> ResponseReturnValue:
        game, joiner = service.game_of("join", token), Caller(bearer=("join", token))
        if request.method == "POST" and "refusal" not in g and "_preview" not in request.form:
            try:
                done = service.perform(
                    joiner, game, "join", posted_data("join", ACTIONS["join"].model), posted_ticket()
                )
            except Refusal as refusal:
                g.refusal = refusal
            else:
                assert done.token
                _sign_in(game, done.token)
                with service.looking(caller(), game) as look:
                    return render(
                        "site/granted.html",
                        look,
                        view=done.view,
                        granted=done.granted,
                        back=local(look.page()),
                    )
        with service.looking(joiner, game) as look:
            page = render("members/join.html", look, **form_context(look))
            return page, g.refusal.status if "refusal" in g else 200
