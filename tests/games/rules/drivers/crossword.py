from games.rules.contract import Illegal
from games.rules.crossword import Crossword
from games.rules.crossword.board import lay, tile_at
from games.rules.crossword.layout import centre
from tests.games.rules.drivers import Driver


def random_tiles(state, rng):
    """Tiles from the rack on turn that fit the board, as a play names them. None if unlucky."""
    board, rack = state.board, state.racks[state.turn]
    squares = [(row, col) for row in range(len(board)) for col in range(len(board[0]))]
    anchors = [square for square in squares if tile_at(board, square)] or [centre(board)]
    for _ in range(20):
        (row, col), (down, across) = rng.choice(anchors), rng.choice([(0, 1), (1, 0)])
        back, aside = rng.randrange(4), rng.choice([0, 0, 1])
        row, col = row - back * down + aside * across, col - back * across + aside * down
        tiles = []
        for tile in rng.sample(rack, rng.randint(1, len(rack))):
            while tile_at(board, (row, col)):
                row, col = row + down, col + across
            face = rng.choice(state.equipment.tiles.letters).lower() if tile == "?" else tile
            tiles.append(((row, col), face))
            row, col = row + down, col + across
        try:
            lay(state.equipment, board, tiles)
        except Illegal:
            continue
        return [
            {"row": row, "col": col, "letter": face, "blank": face.islower()}
            for (row, col), face in tiles
        ]
    return None


class CrosswordDriver(Driver):
    rules = Crossword()

    def table(self, rng):
        options = {
            "dictionary": rng.choice(["permissive", "challenge", "challenge"]),
            "preset": rng.choice(["house", "tournament"]),
        }
        if rng.random() < 0.5:
            options |= {
                "width": rng.choice([7, 11, 21]),
                "height": rng.choice([9, 15]),
                "rack_size": rng.randint(3, 9),
                "bingo_bonus": rng.randint(0, 80),
                "tiles": "A 14 1, É 9 2, T 12 1, Z 4 10, ? 4 0",
            }
        return options, [None] * rng.randint(2, 4), {}

    def action(self, state, rng):
        rack = state.racks[state.turn]
        if state.open_play and rng.random() < (0.5 if state.going_out else 0.2):
            return state.turn, {"type": "challenge"}
        if state.going_out or rng.random() < 0.05:
            return state.turn, {"type": "pass"}
        if len(state.bag) >= len(rack) == state.equipment.rack_size and rng.random() < 0.1:
            letters = "".join(rng.sample(rack, rng.randint(1, len(rack))))
            return state.turn, {"type": "exchange", "letters": letters}
        tiles = random_tiles(state, rng)
        return state.turn, {"type": "play", "tiles": tiles} if tiles else {"type": "pass"}

    def fetch(self, need, rng):
        return [{"word": word, "valid": rng.random() < 0.7} for word in need.params["words"]]

    def with_other_secrets(self, state, seat, rng):
        others = [other for other in range(len(state.racks)) if other != seat]
        hidden = list(state.bag + "".join(state.racks[other] for other in others))
        rng.shuffle(hidden)
        for other in others:
            state = state.with_rack(other, "".join(hidden.pop() for _ in state.racks[other]))
        return state.but(bag="".join(hidden), seed="another seed")


driver = CrosswordDriver()
