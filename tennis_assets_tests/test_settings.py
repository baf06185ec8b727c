from tennis_assets.settings import load_settings, save_section


def test_saving_a_section_loses_neither_the_others_nor_the_comments(home):
    written = "# Chosen in March.\nfeeds:\n  enabled: [valuebetennis]\n"
    home.settings.write_text(written)
    save_section(home, "magnet", {"hidden": 32})
    save_section(home, "magnet", {"layers": 1})
    settings = load_settings(home)
    assert settings.feeds.enabled == ("valuebetennis",)
    assert (settings.magnet.hidden, settings.magnet.layers) == (32, 1)
    assert (home.root / "settings.previous.yaml").read_text() == written
