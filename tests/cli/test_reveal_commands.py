def test_secrets_are_made_and_revealed_from_the_terminal(table, cli, tmp_path):
    assert "TN 25 (hidden)" in cli.text("call", "Courtier", "--tn", 25, "--hidden")
    cli.text("call", "Earth TN 15", "--blind")
    cli.text("roll", "Hana", "--call", 1)
    cli.text("roll", "Hana", "Kenjutsu", "--secret")
    cli.text("roll", "Taro", "Water", "--unseen")
    assert "reveal the call" in cli.refused("reveal", "roll", 1)["message"]
    assert table.outsider.see("call", call=1)["tn"] is None
    assert "(hidden)" not in cli.text("reveal", "call", 1)
    assert table.outsider.see("call", call=1)["tn"] == 25
    assert "Kenjutsu" in cli.text("reveal", "roll", 2)
    assert cli.text("reveal", "chapter", 1).replace(":", "").split()[2::3] == ["2", "3"]
    cli.text("export", "-o", tmp_path / "jade.jsonl")
    assert cli.json("verify", tmp_path / "jade.jsonl")["arithmetic_unchecked"] == {}
