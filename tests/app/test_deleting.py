import time

import pytest

from othello_arena.games.game import GAMES
from othello_arena.play.session import GameSession
from othello_arena.storage.analyses import ANALYSES
from othello_arena.storage.history import KEPT_SECONDS, History


def test_a_deleted_game_and_its_analysis_are_kept_for_a_month_and_then_erased(app):
    library, history = app.library, History(pytest.fail)
    kept, session = (GameSession(GAMES["connect3"], ("human", "random")) for _ in range(2))
    for one in (kept, session):
        one.resign(one.position.side)
        library.add_result(one)
    library.analyses.change_lines(session.as_subject(("", "")).blank_analysis(), (), ["1 2"])
    library.set_deleted(session.id, True)
    library.add_result(session)  # as when a second save of its last move comes late
    archive = library.read_archive()
    assert [one.game_id for one in archive.games] == [kept.id]
    assert [(one.game_id, one.analysed) for one in archive.deleted] == [(session.id, True)]

    history.set_deleted(session.id, time.time() - KEPT_SECONDS + 60)
    assert len(library.read_archive().deleted) == 1
    history.set_deleted(session.id, time.time() - KEPT_SECONDS - 60)
    archive = library.read_archive()
    assert ([one.game_id for one in archive.games], archive.deleted) == ([kept.id], [])
    assert ANALYSES.load_all(pytest.fail) == []
