from scripts.glossary import PAGE, page


def test_the_manual_s_glossary_is_the_window_s():
    assert PAGE.read_text("utf-8") == page(), "run: python -m scripts.glossary"
    assert "| **Reinforcement learning** | 強化学習 |" in page()
