"""The animals of Othello's ladder."""

from othello_arena.ui.faces.sheet import BLUSH, INK, TONGUE, Sheet
from othello_arena.ui.kit.theme import GOLD, WHITE, Colour

CREAM = (255, 246, 230)


def _head(sheet: Sheet, fur: Colour, coat: Colour, width: float = 70) -> None:
    sheet.oval(coat, (0, 104), (60, 44))
    sheet.oval(fur, (0, 57), (width, 58))


def _muzzle(sheet: Sheet, y: float, nose: Colour = INK, width: float = 8) -> None:
    sheet.mouth(y + 3.5, lip=True)
    sheet.oval(nose, (0, y), (width, 0.7 * width))


def chick(sheet: Sheet) -> None:
    down = (255, 222, 84)
    sheet.sky((150, 220, 240), (84, 168, 214))
    sheet.oval(down, (0, 20), (7, 18))
    sheet.oval(down, (7, 23), (6, 15), 35)
    sheet.oval(down, (0, 58), (68, 66))
    sheet.cheeks((21, 61), (255, 176, 120))
    sheet.eyes((13, 51))
    sheet.beak((250, 134, 44), 60, 6)
    sheet.shape(
        (246, 232, 208), [(0, 86), (9, 78), (18, 86), (27, 76), (37, 82), (33, 100), (0, 100)]
    )


def piglet(sheet: Sheet) -> None:
    skin, snout = (255, 196, 200), (246, 142, 160)
    sheet.sky((176, 226, 150), (96, 174, 112))
    sheet.shape(snout, [(13, 32), (34, 19), (33, 44)], 7)
    _head(sheet, skin, (244, 176, 184), 74)
    sheet.cheeks((25, 63))
    sheet.eyes((16, 50), 8)
    sheet.mouth(73, 5)
    sheet.oval(snout, (0, 62), (24, 16))
    sheet.oval((170, 78, 104), (4.5, 62), (4, 6.5))


def rabbit(sheet: Sheet) -> None:
    sheet.sky((250, 186, 206), (216, 116, 160))
    droop = 42 * (sheet.mood == "sad")
    for colour, size in ((WHITE, (17, 46)), (BLUSH, (7, 30))):
        sheet.oval(colour, (14 + droop / 4, 26 + droop / 5), size, 10 + droop)
    sheet.oval((232, 228, 238), (0, 106), (54, 40))
    sheet.oval(WHITE, (0, 65), (64, 50))
    sheet.cheeks((21, 71), (255, 200, 204))
    sheet.eyes((13, 61), 8)
    _muzzle(sheet, 68, TONGUE, 6)


def cat(sheet: Sheet) -> None:
    fur, stripe = (150, 158, 178), (104, 112, 136)
    sheet.sky((255, 224, 150), (240, 170, 84))
    sheet.shape(fur, [(9, 33), (30, 15), (33, 48)], 5)
    sheet.shape(BLUSH, [(18, 33), (28, 24), (29, 39)])
    _head(sheet, fur, stripe, 74)
    sheet.line(stripe, [(0, 30), (0, 41)], 3.5)
    sheet.line(stripe, [(8, 31), (7, 38)], 3.5)
    sheet.oval(CREAM, (0, 71), (32, 22))
    for tip in (62, 72):
        sheet.line(CREAM, [(24, 64 + (tip - 62) / 2), (43, tip)], 1.4)
    sheet.eyes((15, 54))
    _muzzle(sheet, 65, TONGUE, 6)


def dog(sheet: Sheet) -> None:
    fur = (232, 178, 112)
    sheet.sky((150, 200, 255), (84, 130, 220))
    _head(sheet, fur, fur, 64)
    sheet.line((220, 64, 64), [(0, 89), (12, 87), (21, 83)], 6)
    sheet.ball(GOLD, (0, 93), 9)
    sheet.oval(CREAM, (0, 48), (9, 36))
    sheet.oval(CREAM, (0, 69), (36, 27))
    sheet.oval((140, 88, 52), (32, 50), (19, 42), -38 if sheet.mood == "happy" else -14)
    sheet.eyes((13, 51), 8.5)
    _muzzle(sheet, 63, width=12)


def tanuki(sheet: Sheet) -> None:
    fur, mask = (176, 132, 92), (112, 78, 60)
    sheet.sky((255, 196, 140), (226, 116, 84))
    sheet.ball(mask, (26, 33), 22)
    sheet.ball(CREAM, (26, 33), 10)
    _head(sheet, fur, mask, 76)
    sheet.oval(mask, (18, 59), (28, 21), 25)
    sheet.oval(CREAM, (0, 72), (26, 22))
    sheet.ball(CREAM, (15, 56), 13)
    sheet.eyes((15, 56), 8)
    _muzzle(sheet, 66)
    sheet.oval((84, 176, 84), (0, 26), (17, 24))
    sheet.line((44, 120, 60), [(0, 10), (0, 32)], 2)


def panda(sheet: Sheet) -> None:
    black = (58, 56, 68)
    sheet.sky((168, 226, 196), (72, 164, 132))
    sheet.ball(black, (26, 31), 24)
    _head(sheet, WHITE, black, 74)
    sheet.oval(black, (16, 56), (19, 24), -25)
    sheet.ball(WHITE, (15, 54), 12)
    sheet.cheeks((25, 71), (255, 208, 208))
    sheet.eyes((15, 54), 7.5)
    _muzzle(sheet, 67, width=10)


def fox(sheet: Sheet) -> None:
    fur = (244, 128, 52)
    sheet.sky((176, 164, 236), (100, 84, 180))
    sheet.shape(fur, [(8, 34), (29, 10), (34, 48)], 5)
    sheet.shape((92, 52, 48), [(18, 33), (27, 21), (29, 39)])
    sheet.oval(fur, (0, 104), (52, 44))
    sheet.oval(fur, (0, 52), (68, 48))
    sheet.shape(CREAM, [(0, 70), (12, 60), (41, 58), (26, 77), (0, 86)], 4)
    sheet.shape(fur, [(0, 50), (13, 56), (0, 69)], 4)
    sheet.eyes((15, 52), 8)
    _muzzle(sheet, 70)


def owl(sheet: Sheet) -> None:
    feathers = (146, 108, 84)
    sheet.sky((84, 104, 168), (36, 44, 92))
    sheet.spot(CREAM, (0, 13), 3)
    sheet.shape(feathers, [(8, 28), (34, 14), (31, 42)], 4)
    sheet.block(feathers, (0, 74), (72, 100), 32)
    sheet.oval((222, 190, 150), (0, 102), (46, 44))
    for x, y in ((0, 88), (10, 94)):
        sheet.line(feathers, [(x - 3, y), (x, y + 3), (x + 3, y)], 1.6)
    sheet.ball(GOLD, (16, 51), 32)
    sheet.ball(CREAM, (16, 51), 27)
    sheet.eyes((16, 51), 12)
    sheet.beak((250, 160, 52), 65, 4)


def tiger(sheet: Sheet) -> None:
    fur, stripe = (255, 164, 48), (76, 48, 44)
    sheet.sky((226, 92, 84), (140, 36, 56))
    sheet.ball(fur, (27, 31), 21)
    sheet.ball(CREAM, (27, 31), 10)
    sheet.shape(CREAM, [(20, 50), (43, 62), (38, 67), (40, 74), (16, 84)])
    _head(sheet, fur, fur, 74)
    for y, reach in ((33, 10), (40, 7)):
        sheet.line(stripe, [(0, y), (reach, y - 1)], 3)
    sheet.line(stripe, [(0, 30), (0, 45)], 3)
    for y in (54, 64):
        sheet.shape(stripe, [(35.5, y - 2), (26, y + 1), (35, y + 2)], 1.5)
    sheet.oval(CREAM, (0, 72), (34, 24))
    sheet.eyes((14, 54), 8.5)
    _muzzle(sheet, 65, (196, 84, 84), 10)


def dragon(sheet: Sheet) -> None:
    scales, dark, pale = (60, 190, 150), (28, 132, 116), (196, 244, 208)
    sheet.sky((72, 56, 124), (24, 20, 56))
    sheet.line(GOLD, [(14, 32), (20, 18), (28, 9)], 5.5)
    sheet.line(GOLD, [(20, 19), (16, 9)], 4)
    sheet.shape(
        (240, 92, 76), [(24, 34), (45, 34), (36, 46), (46, 54), (35, 60), (40, 72), (20, 72)]
    )
    sheet.shape((240, 92, 76), [(0, 17), (8, 30), (0, 30)])
    sheet.oval(dark, (0, 104), (50, 48))
    sheet.oval(scales, (0, 52), (60, 52))
    sheet.block(pale, (0, 72), (46, 28), 14)
    sheet.oval(dark, (7, 65), (5, 3.5), -25)
    sheet.line(GOLD, [(21, 70), (31, 72), (35, 81), (43, 85)], 2)
    sheet.eyes((14, 48))
    sheet.mouth(74, 10)
