"""The tour's stops for lessons."""


def next_task(user):
    run = user.controller.run
    user.click("next")
    user.until(lambda: user.controller.run is not run)


def finish_lesson(user):
    user.solve()
    while not user.controller.at_last_task:
        next_task(user)
        user.solve()
    user.click("next")


def lessons(user):
    user.click("learn", "game othello", "lessons")
    yield "lessons"
    user.click("lesson mobility")
    user.until(lambda: user.controller.choices)
    yield "lesson"
    user.answer(right=False)
    yield "lesson with a wrong move"
    user.click("retry")
    finish_lesson(user)
    yield "lesson complete"
    user.click("back", "game connect4")
    yield "lessons in connect"
    user.click("lesson odd-and-even")
    user.answer()
    yield "lesson in connect"
    user.click("back", "back")
    yield "learn with lessons begun"
