"""The animals of Connect's ladder."""

import pygame

from othello_arena.ui.faces.sheet import INK, Sheet
from othello_arena.ui.kit.theme import GOLD, WHITE

FOAM = (232, 248, 255)


def puffer(sheet: Sheet) -> None:
    skin, spines = (214, 200, 110), (255, 244, 214)
    swollen = 8 * (sheet.mood == "surprised")
    sheet.sky((140, 226, 236), (60, 164, 204))
    sheet.shape((255, 140, 92), [(30, 60), (45, 50), (46, 60), (43, 70)])
    for centre, size in (((36, 14), 8), ((43, 24), 4)):
        sheet.spot(FOAM, centre, size)
    for angle in range(0, 181, 30):
        base, tip, end = (
            pygame.Vector2(0, -reach - swollen / 2).rotate(angle + turn) + pygame.Vector2(0, 53)
            for reach, turn in ((31, -4), (38, 0), (31, 4))
        )
        sheet.shape(spines, [(point.x, point.y) for point in (base, tip, end)], 2)
    sheet.ball(skin, (0, 53), 68 + swollen)
    sheet.oval(spines, (0, 70), (56, 34))
    for centre in ((0, 27), (12, 30), (23, 37)):
        sheet.ball((150, 132, 70), centre, 4.5)
    sheet.cheeks((22, 58))
    sheet.eyes((14, 47), 10)
    sheet.mouth(60, 4.5)


def jellyfish(sheet: Sheet) -> None:
    bell, frill = (250, 196, 240), (226, 150, 226)
    sheet.sky((140, 150, 240), (76, 76, 180))
    for x in (7, 21):
        sheet.line(frill, [(x, 62), (x + 3, 74), (x - 1, 83), (x + 3, 92)], 5)
    sheet.oval(bell, (0, 42), (70, 56))
    for x in (0, 14, 27):
        sheet.ball(bell, (x, 64 - x / 5), 17)
    sheet.spot(WHITE, (-17, 25), 6)
    sheet.cheeks((22, 52))
    sheet.eyes((13, 44), 8)
    sheet.mouth(52, 5)


def crab(sheet: Sheet) -> None:
    shell, dark = (244, 96, 76), (204, 64, 60)
    sand, raised = (255, 232, 176), -8 if sheet.mood == "sad" else 4 * (sheet.mood == "happy")
    sheet.sky(sand, sand)
    for y in (74, 82):
        sheet.line(dark, [(24, y), (37, y + 2), (41, y + 10)], 4)
    sheet.line(dark, [(26, 64), (36, 56), (36, 42 - raised)], 5)
    sheet.oval(shell, (36, 33 - raised), (21, 26))
    sheet.shape(sand, [(36, 33 - raised), (32, 18 - raised), (41, 18 - raised)], 0)
    sheet.line(dark, [(11, 56), (12, 42)], 5)
    sheet.oval(shell, (0, 69), (66, 42))
    sheet.ball(WHITE, (12, 40), 19)
    sheet.cheeks((20, 68))
    sheet.eyes((12, 40))
    sheet.mouth(66, 8)


def frog(sheet: Sheet) -> None:
    skin = (128, 208, 92)
    sheet.sky((255, 206, 220), (236, 140, 172))
    sheet.oval((96, 176, 80), (0, 104), (60, 44))
    sheet.oval((232, 248, 196), (0, 104), (36, 34))
    sheet.ball(skin, (19, 36), 30)
    sheet.oval(skin, (0, 60), (80, 50))
    sheet.ball(WHITE, (19, 36), 20)
    sheet.cheeks((27, 62))
    sheet.ball((60, 132, 60), (3.5, 54), 2.4)
    sheet.eyes((19, 36), 10)
    sheet.mouth(63, 15)


def turtle(sheet: Sheet) -> None:
    skin, shell = (172, 220, 150), (140, 100, 64)
    sheet.sky((150, 220, 224), (64, 156, 172))
    sheet.oval(shell, (0, 70), (92, 100))
    sheet.line((196, 152, 96), [(0, 32), (12, 30), (17, 25)], 2.4)
    sheet.line((196, 152, 96), [(12, 30), (28, 46), (38, 44)], 2.4)
    sheet.line((196, 152, 96), [(28, 46), (34, 68), (45, 72)], 2.4)
    sheet.oval(skin, (32, 93), (26, 17), 20)
    sheet.oval(skin, (0, 64), (56, 52))
    sheet.oval(WHITE, (14, 50), (13, 5), 14)
    sheet.cheeks((18, 70))
    sheet.eyes((12, 61), 8)
    sheet.mouth(72, 7)


def penguin(sheet: Sheet) -> None:
    sheet.sky((214, 240, 255), (140, 196, 236))
    sheet.block((48, 60, 92), (0, 70), (72, 108), 35)
    sheet.oval(WHITE, (12, 52), (31, 40))
    sheet.oval(WHITE, (0, 86), (54, 66))
    sheet.cheeks((20, 61), (255, 196, 196))
    sheet.eyes((12, 50), 8)
    sheet.beak((255, 168, 52), 60, 6)
    sheet.shape((226, 60, 76), [(0, 85), (13, 79), (13, 91)])
    sheet.ball((176, 40, 60), (0, 85), 7)


def seal(sheet: Sheet) -> None:
    fur = (226, 232, 242)
    sheet.sky((100, 196, 226), (44, 120, 184))
    sheet.ball((244, 88, 88), (0, 19), 26)
    sheet.oval(GOLD, (0, 19), (11, 26))
    sheet.oval((200, 208, 224), (0, 102), (76, 52))
    sheet.oval(fur, (0, 60), (68, 56))
    sheet.oval((160, 170, 192), (13, 45), (6, 3.5))
    sheet.mouth(72, 4)
    sheet.oval(WHITE, (6, 68), (15, 11))
    for tip in (65, 73):
        sheet.line((130, 140, 164), [(14, 68), (29, tip)], 1.3)
    sheet.oval(INK, (0, 63), (8, 6))
    sheet.eyes((15, 56), 10)


def octopus(sheet: Sheet) -> None:
    skin, dark = (190, 116, 226), (150, 84, 196)
    sheet.sky((120, 220, 200), (36, 140, 150))
    sheet.line(dark, [(20, 62), (34, 70), (42, 64), (42, 55)], 8)
    sheet.line(skin, [(17, 66), (24, 82), (34, 86), (40, 81)], 9)
    sheet.line(skin, [(6, 68), (7, 85), (13, 93)], 9)
    sheet.oval(skin, (0, 43), (64, 64))
    for centre, size in (((-14, 22), 7), ((-4, 18), 4), ((16, 24), 5)):
        sheet.spot((220, 170, 244), centre, size)
    sheet.cheeks((21, 57))
    sheet.eyes((13, 48), 10)
    sheet.mouth(59, 5)


def shark(sheet: Sheet) -> None:
    skin = (128, 156, 188)
    sheet.sky((52, 124, 196), (20, 56, 116))
    sheet.shape(skin, [(0, 8), (9, 32), (0, 32)])
    sheet.shape((100, 128, 164), [(28, 64), (46, 86), (24, 82)], 4)
    sheet.oval(skin, (0, 60), (74, 68))
    sheet.oval(FOAM, (0, 76), (58, 36))
    for x in (29, 33):
        sheet.line((84, 108, 144), [(x, 53), (x - 0.5, 61)], 1.5)
    sheet.eyes((16, 48))
    if sheet.mood in ("calm", "happy"):
        depth = 86 if sheet.mood == "happy" else 79
        sheet.shape((132, 40, 60), [(0, 69), (20, 67), (13, depth - 2), (0, depth)], 2)
        for x in (0, 8, 15):
            sheet.shape(WHITE, [(x - 3.5, 67.5), (x + 3.5, 67.5), (x, 74)], 0)
    else:
        sheet.mouth(71, 12)


def whale(sheet: Sheet) -> None:
    skin = (92, 140, 232)
    sheet.sky((56, 52, 120), (20, 24, 64))
    for centre in ((-36, 14), (38, 26), (28, 9), (-41, 34)):
        sheet.spot(GOLD, centre, 3)
    sheet.line(FOAM, [(0, 34), (1, 20), (6, 13), (13, 13), (16, 19)], 3.6)
    sheet.oval((68, 108, 200), (40, 82), (22, 12), 30)
    sheet.oval(skin, (0, 70), (84, 74))
    sheet.oval(FOAM, (0, 96), (68, 40))
    for x in (0, 11, 21):
        sheet.line((176, 204, 240), [(x, 82 + x / 6), (x * 1.1, 100)], 1.6)
    sheet.cheeks((28, 66), (226, 160, 214))
    sheet.eyes((20, 57), 8)
    sheet.mouth(65, 10)
