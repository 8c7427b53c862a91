def test_honor_is_adjusted_and_the_entry_withdrawn(cli, table):
    assert "Entry 1 · Honor -0.3" in cli.text("honor", "adjust", "Hana", "--by=-0.3", "--why", "A lie")
    assert cli.json("honor", "withdraw", 1, "--why", "It was true")["honor"] == 3.5
    assert "Entry 1 (withdrawn)" in cli.text("honor", "ledger", "Hana")
    assert "Entry 2" in cli.text("status", "adjust", "Hana", "--by", "1", "--why", "A post")


def test_two_virtues_are_refused(cli, table):
    result = cli("honor", "gain", "Hana", "expected", "--virtue", "gi", "--virtue", "yu", "--why", "Both")
    assert (result.exit_code, "choose one virtue" in result.output) == (2, True)


def test_a_log_with_entries_of_standing_verifies_and_imports(cli, table, tmp_path):
    cli.text("honor", "adjust", "Hana", "--by", "0.4", "--why", "A kindness")
    cli.text("glory", "adjust", "Hana", "--by", "0.4", "--why", "A poem")
    cli.text("glory", "withdraw", 2, "--why", "Not hers")
    cli.text("export", "--sealed", "-o", tmp_path / "jade.jsonl")
    assert cli("verify", tmp_path / "jade.jsonl").exit_code == 0
    moved = cli.but(ROLLSEAL_HOME=str(tmp_path / "moved"))
    moved.text("import", tmp_path / "jade.jsonl")
    assert moved.text("honor", "ledger", "Hana") == cli.text("honor", "ledger", "Hana")
