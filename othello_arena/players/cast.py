"""The characters who stand for the engine's levels, and what each of them says."""

from typing import NamedTuple

from othello_arena.i18n import N_


class Character(NamedTuple):
    """All but `species`, which is the key of its face, is untranslated text."""

    species: str
    name: str
    greeting: str
    cheer: str
    groan: str
    on_winning: str
    on_losing: str


ROBOT = Character(
    "robot",
    "",
    N_("Beep! Let us have a good game."),
    N_("Beep beep!"),
    N_("Bzzt!"),
    N_("Good game! Shall we play again?"),
    N_("You win! I have more to learn."),
)
"""The voice of every other opponent that comes with the program or is trained in it."""
CHICK = Character(
    "chick",
    N_("Piyo"),
    N_("Peep! I only hatched today."),
    N_("Peep peep!"),
    N_("Eep!"),
    N_("I won? I won! Again, again!"),
    N_("Wow, you are good at this!"),
)
PIGLET = Character(
    "piglet",
    N_("Truffle"),
    N_("Those discs look like biscuits."),
    N_("Yum!"),
    N_("Oink!"),
    N_("I am full. Seconds, anyone?"),
    N_("You ate my lunch!"),
)
RABBIT = Character(
    "rabbit",
    N_("Clover"),
    N_("Ready, set, hop!"),
    N_("Hop hop!"),
    N_("Oh, my ears!"),
    N_("First past the post! Race again?"),
    N_("You were too quick for me."),
)
CAT = Character(
    "cat",
    N_("Miso"),
    N_("I suppose my nap can wait."),
    N_("Purr."),
    N_("Hiss!"),
    N_("Just as planned. Nap time."),
    N_("I meant to do that."),
)
DOG = Character(
    "dog",
    N_("Hachi"),
    N_("A game! I waited all day!"),
    N_("Woof!"),
    N_("Whimper."),
    N_("That was fun! One more?"),
    N_("You won! I am so proud of you!"),
)
TANUKI = Character(
    "tanuki",
    N_("Kuri"),
    N_("Watch closely. Things change colour."),
    N_("Ta-da!"),
    N_("Rumbled!"),
    N_("Fooled you! Care to try again?"),
    N_("You saw through every trick."),
)
PANDA = Character(
    "panda",
    N_("Bao"),
    N_("No hurry. Have some tea."),
    N_("Lovely."),
    N_("Oh dear."),
    N_("Slow and steady. Shall we look back?"),
    N_("Well played. This calls for tea."),
)
FOX = Character(
    "fox",
    N_("Maple"),
    N_("Do come in. Mind the edges."),
    N_("Why, thank you."),
    N_("How sly."),
    N_("A pleasure. Do call again."),
    N_("Outfoxed! I shall remember this."),
)
OWL = Character(
    "owl",
    N_("Sage"),
    N_("I have read every book. Have you?"),
    N_("Hoo-hoo!"),
    N_("Hoo?"),
    N_("Every loss is a lesson. Review it."),
    N_("Today you were the teacher."),
)
TIGER = Character(
    "tiger",
    N_("Tora"),
    N_("I hold nothing back."),
    N_("Roar!"),
    N_("Grr."),
    N_("You stood your ground. Come again."),
    N_("Magnificent. I bow to you."),
)
DRAGON = Character(
    "dragon",
    N_("Ryu"),
    N_("Few climb this high. Welcome."),
    N_("So it goes."),
    N_("Interesting."),
    N_("The mountain will be here tomorrow."),
    N_("A new legend begins today."),
)
PUFFER = Character(
    "puffer",
    N_("Puff"),
    N_("Blub! Where do these go?"),
    N_("Blub blub!"),
    N_("Pfff!"),
    N_("Was that a line? Hooray!"),
    N_("Ooh, what a pretty line!"),
)
JELLYFISH = Character(
    "jellyfish",
    N_("Jelly"),
    N_("I just go with the flow."),
    N_("Wheee!"),
    N_("Wibble!"),
    N_("I drifted into a win!"),
    N_("Oh, is it over? Well done!"),
)
CRAB = Character(
    "crab",
    N_("Pinch"),
    N_("Snip snap! Claws ready."),
    N_("Snip!"),
    N_("Ouch!"),
    N_("Caught you sideways!"),
    N_("You slipped through my claws."),
)
FROG = Character(
    "frog",
    N_("Lily"),
    N_("I leap first and look later."),
    N_("Ribbit!"),
    N_("Croak!"),
    N_("Splash! Hop in again?"),
    N_("You jumped right over me."),
)
TURTLE = Character(
    "turtle",
    N_("Shelly"),
    N_("One disc at a time."),
    N_("Steady on."),
    N_("Oh, my shell."),
    N_("I got there in the end."),
    N_("You got there first. Well done."),
)
PENGUIN = Character(
    "penguin",
    N_("Waddle"),
    N_("I dressed up for this."),
    N_("Splendid!"),
    N_("I say!"),
    N_("A most agreeable game."),
    N_("I slipped. Congratulations!"),
)
SEAL = Character(
    "seal",
    N_("Sunny"),
    N_("Time for the show!"),
    N_("Clap clap!"),
    N_("Whoops!"),
    N_("Thank you! Encore?"),
    N_("You stole the show!"),
)
OCTOPUS = Character(
    "octopus",
    N_("Inky"),
    N_("An arm for every column, and a spare."),
    N_("Got it!"),
    N_("Squirt!"),
    N_("All wrapped up. Another?"),
    N_("You tied me in knots."),
)
SHARK = Character(
    "shark",
    N_("Finn"),
    N_("Come on in. The water is fine."),
    N_("Chomp!"),
    N_("Argh!"),
    N_("Nice swim. Come back stronger."),
    N_("You are the big fish now."),
)
WHALE = Character(
    "whale",
    N_("Luna"),
    N_("I have seen the bottom of this sea."),
    N_("Mmm."),
    N_("Well, well."),
    N_("The sea is deep. Dive again."),
    N_("Flawless. I shall sing of it."),
)
