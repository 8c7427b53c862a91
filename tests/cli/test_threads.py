def test_a_thread_is_kept_from_the_terminal_and_its_log_verifies(table, cli, tmp_path):
    made = cli.json("thread", "new", "[D1 EM] The Gate", "--url", "https://forum.example/t?a=1&b=2")
    assert (made["number"], made["day"], made["slot"]) == (1, 1, "EM")
    cli.text("thread", "new", "The Bridge")
    cli.text("roll", "Hana", "Kenjutsu", "--tn", 10, "--void", "dice", "--thread", 1)
    for step in (["move", 1, "--thread", 2], ["withdraw", 1]):
        cli.text("ruling", *step, "--why", "A slip")
    assert "Void -1" in cli.text("thread", "show", 1)
    assert "\n[#1 Doji Hana" in cli.text("thread", "summary", 1, "--format", "markdown")
    cli.text("thread", "close", 1)
    assert "The Gate" not in cli.text("thread", "list", "--open")
    log = tmp_path / "log.jsonl"
    log.write_text(cli.text("export"), encoding="utf-8")
    assert cli("verify", log).exit_code == 0
