def test_the_log_prints_as_csv_and_the_day_as_a_report(cli, table):
    table.alice.do("roll", character="Hana", test="Courtier", note="Ryū")
    table.gm.do("call", test="Willpower", tn=10)
    printed = cli("log", "--csv", "--character", "Hana").stdout_bytes
    assert printed == table.gm.request("GET", "/api/v1/games/jade/rolls.csv").data
    assert "Ryū".encode() in printed
    assert cli.refused("log", "--csv", status=2)["code"] == "usage"
    assert "Doji Hana, Hida Taro" in cli.text("day", "report", 1)
