"""Whole games through pydraughts, a real Hub client. CROWNHEAD names the program."""

import logging
import os
import random
import unittest

import draughts
from draughts.engine import HubEngine, Limit

VARIANTS = [
    "english", "standard", "russian", "brazilian", "italian", "turkish",
    "frisian", "frysk!", "antidraughts", "breakthrough",
]
LIMITS = [Limit(nodes=5000), Limit(depth=5), Limit(movetime=0.02), Limit(time=0.5, inc=0.01)]


class WholeGames(unittest.TestCase):
    def play(self, variant, engine_colors):
        """The engine moves for `engine_colors`, and chance for the other side."""
        engine = HubEngine([os.environ["CROWNHEAD"], "hub"])
        self.addCleanup(engine.p.communicate)
        self.addCleanup(engine.quit)
        engine.configure({"variant": variant})
        engine.init()
        board, chance = draughts.Board(variant), random.Random(1)
        with self.assertNoLogs("pydraughts", logging.WARNING):
            while not board.is_over():
                if board.turn in engine_colors:
                    board.push(engine.play(board, chance.choice(LIMITS), ponder=False).move)
                else:
                    board.push(chance.choice(board.legal_moves()))
        return board

    def test_it_beats_chance_with_either_colour(self):
        for variant in VARIANTS:
            for color in [draughts.WHITE, draughts.BLACK]:
                with self.subTest(variant=variant, color=color):
                    self.assertEqual(self.play(variant, [color]).winner(), color)

    def test_it_plays_itself_to_the_end(self):
        for variant in VARIANTS:
            with self.subTest(variant=variant):
                board = self.play(variant, [draughts.WHITE, draughts.BLACK])
                self.assertGreater(len(board.move_stack), 30)


if __name__ == "__main__":
    unittest.main()
