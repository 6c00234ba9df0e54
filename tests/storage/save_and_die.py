"""Kills a process that saves in a tight loop, again and again, and opens every file each time.

It is a program of its own so that it can fork, which a process with threads must not.
"""

import itertools
import multiprocessing
import random
import sys
import time

import numpy as np

from othello_arena.storage.documents import Document
from othello_arena.storage.history import History
from othello_arena.storage.model_file import ModelInfo, read_info, read_tensors, write_model
from othello_arena.storage.model_store import model_path, scan
from othello_arena.storage.saved_game import SavedGame

GAME = Document("game.json", SavedGame)
MODEL = model_path("othello", "mine")


def refuse(notice):
    raise AssertionError(notice)


def save(number):
    record = SavedGame(
        game="othello", seats=("human", str(number)), moves=("f5",) * 60, termination="time"
    )
    info = ModelInfo(name="mine", game="othello", method="patterns", settings={}, seed=number)
    weights = {"weights": np.full(50_000, number)}
    write_model(MODEL, info, weights, weights)
    GAME.save(record)
    History(refuse).add(record)


def save_for_ever(begun):
    begun.send(None)
    for number in itertools.count():
        save(number)


def check(games_before):
    assert scan(MODEL.parent)[1] == []
    for part in ("model", "state"):
        assert (read_tensors(MODEL, part)["weights"] == read_info(MODEL).seed).all()
    assert len(GAME.load(refuse).moves) == 60
    games = len(History(refuse).games())
    assert games >= games_before
    return games


def main(kills, writers):
    context = multiprocessing.get_context("spawn" if sys.platform == "win32" else "fork")
    chance = random.Random(2027)
    began = time.perf_counter()
    save(0)
    one_round = time.perf_counter() - began
    games = 1
    for _kill in range(kills):
        heard, begun = context.Pipe(duplex=False)
        savers = [context.Process(target=save_for_ever, args=(begun,)) for _ in range(writers)]
        for saver in savers:
            saver.start()
            heard.recv()
        time.sleep(chance.uniform(0, min(2 * writers * one_round, 0.1)))
        for saver in savers:
            assert saver.is_alive()
            saver.kill()
        for saver in savers:
            saver.join()
        games = check(games)
    print(games)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
