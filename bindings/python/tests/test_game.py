import copy
import pickle
import random
import threading
from xml.etree import ElementTree

import numpy as np
import pytest

import hnefi
from hnefi import Game, Move, Outcome, Piece, Reason, Rules, Side, SquareKind

LOPSIDED = "7/1a5/7/3k3/7/5d1/2a4 d 20"
every_preset = pytest.mark.parametrize("rules", Rules.presets(), ids=lambda r: r.name)


def test_rules_are_read_compared_and_described():
    rules = Rules("brandubh")
    assert (rules.name, rules.size, repr(rules)) == ("brandubh", 7, "Rules('brandubh')")
    assert (
        len({rules, Rules(str(rules)), Rules("Brandubh"), Rules("brandubh ks:w")}) == 2
    )
    assert Rules() == Rules.presets()[0] == Game().rules == Rules("hnefatafl")
    assert rules.squares()["d4"] is SquareKind.THRONE
    assert rules.escape_squares() == ["a1", "g1", "a7", "g7"]
    assert "The board is 7x7" in rules.explanation()


def test_a_move_is_its_text():
    move = Move("Ke6-e7xf7")
    assert (move.from_square, move.to_square, f"{move:>5}") == ("e6", "e7", " e6e7")
    assert {move: 1}["e6e7"] == 1
    assert move not in (None, "e6e8", Move("e6e8"))
    assert "d1d3" in Game().legal_moves
    assert sorted([Move("b2b1"), Move("a10a9"), Move("a2a1")]) == [
        "a2a1",
        "a10a9",
        "b2b1",
    ]


def test_moves_are_played_and_taken_back(played):
    assert (played.turn, played.ply(), played.piece_at("d3")) == (
        Side.DEFENDERS,
        9,
        None,
    )
    assert played.undo() == "b3c3"
    assert played.piece_at("d3") is Piece.DEFENDER
    assert played.captures("b3c3") == ["d3"]
    assert played.root() == Game("brandubh", "startpos") != played
    assert played.root() != Game("brandubh", LOPSIDED)
    with pytest.raises(IndexError, match="no move to take back"):
        played.root().undo()


def test_a_game_ends():
    game = Game("brandubh", "7/7/7/k6/a6/7/7 d")
    assert (game.outcome(), game.call()) == (None, hnefi.Call.RAICHI)
    game.play("a4a7")
    assert game.outcome() == Outcome(Side.DEFENDERS, Reason.KING_ESCAPED)
    assert (game.is_game_over(), game.legal_moves) == (True, [])
    assert not game.is_legal("a3a2")
    assert str(Game("brandubh plies:20", LOPSIDED).outcome()) == "draw move-limit"


@pytest.mark.parametrize(
    ("move", "error", "cause"),
    [
        (
            "d2d6",
            hnefi.IllegalMoveError,
            "d2d6 is not legal: the piece on d3 is in the",
        ),
        ("d3e3", hnefi.IllegalMoveError, "not their turn"),
        ("d1k1", hnefi.IllegalMoveError, "k1 is off the board"),
        ("d2", hnefi.InvalidMoveError, "'d2' is not a move"),
        ("\ud800", hnefi.InvalidMoveError, "is not a move"),
        (None, TypeError, "a Move or its text, not NoneType"),
    ],
)
def test_a_bad_move_names_its_cause_and_changes_nothing(move, error, cause):
    game = Game("brandubh")
    with pytest.raises(error, match=cause):
        game.play(move)
    assert game == Game("brandubh")


@pytest.mark.parametrize(
    ("rules", "fen", "error", "cause"),
    [
        ("copenhagn", None, hnefi.RulesError, "copenhagen"),
        ("brandubh", "", hnefi.PositionError, "empty"),
        ("copenhagen", LOPSIDED, hnefi.PositionError, "the board is 7x7"),
        ("brandubh", "7/7/7/k1k4/7/7/7 d", hnefi.PositionError, "more than one king"),
        (LOPSIDED, None, hnefi.RulesError, "give it as fen="),
        (7, None, TypeError, "Rules or their text, not int"),
    ],
)
def test_a_bad_start_names_its_cause(rules, fen, error, cause):
    with pytest.raises(error, match=cause):
        Game(rules, fen)


def test_a_square_off_the_board_is_not_taken_for_an_empty_one():
    with pytest.raises(ValueError, match="h1 is off the board"):
        Game("brandubh").piece_at("h1")


@pytest.mark.parametrize(
    "duplicate",
    [
        Game.copy,
        copy.copy,
        copy.deepcopy,
        lambda game: pickle.loads(pickle.dumps(game)),
    ],
)
def test_a_copy_has_the_history_and_its_own_future(duplicate, repeated):
    from_fen = Game("brandubh ks:w", LOPSIDED)
    from_fen.play("f2f1")
    for game in (repeated, from_fen):
        twin = duplicate(game)
        assert (twin, twin.fen(), twin.key()) == (game, game.fen(), game.key())
        assert twin.undo() == game.moves[-1]
        assert len(twin.moves) == len(game.moves) - 1
    twin = duplicate(repeated)
    twin.undo()
    assert twin.outcome().reason is Reason.REPETITION


def test_a_stored_pickle_still_loads():
    stored = b"chnefi\nGame\n(chnefi\nRules\n(Vbrandubh\ntRV%s\ntRVf2f1\nb."
    game = pickle.loads(stored % LOPSIDED.encode())
    assert game.fen() == "7/1a5/7/3k3/7/7/2a2d1 a 21"


def test_the_board_is_indexed_by_rank_and_file_from_a1():
    game = Game("brandubh", LOPSIDED)
    expected = np.zeros((7, 7), np.int8)
    expected[0, 2], expected[5, 1], expected[1, 5], expected[3, 3] = 1, 1, 2, 3
    board = game.board_array()
    assert (board.dtype, board.tolist()) == (np.int8, expected.tolist())
    assert board.flags.writeable
    assert game.piece_map() == {"c1": 1, "f2": 2, "d4": 3, "b6": 1}


def test_actions_keep_their_numbers():
    rules = Rules("brandubh")
    assert rules.action_count == 7 * 7 * 14
    assert np.unravel_index(rules.action_of("f2a2"), (7, 7, 14)) == (1, 5, 0)
    assert np.unravel_index(rules.action_of("f2f7"), (7, 7, 14)) == (1, 5, 13)
    for move in ("a1b2", "a1a8"):
        with pytest.raises(hnefi.InvalidMoveError, match="of a 7x7 board"):
            rules.action_of(move)
    for action in (-1, 686):
        with pytest.raises(ValueError, match="from 0 to 685"):
            rules.move_of(action)


@every_preset
def test_every_view_of_a_random_game_agrees(rules):
    game, choose = Game(rules), random.Random(1).choice
    assert len(rules.squares()) == rules.size**2
    while not game.is_game_over() and game.ply() < 100:
        actions = game.legal_actions()
        assert [rules.move_of(action) for action in actions] == game.legal_moves
        assert np.flatnonzero(game.legal_mask()).tolist() == sorted(actions)
        board = game.board_array()
        assert board[board > 0].tolist() == list(game.piece_map().values())
        move = choose(game.legal_moves)
        assert game.is_legal(move)
        assert game.piece_at(move.from_square).side is game.turn
        game.play(move)
    assert game.is_game_over() == (game.outcome() is not None)


def test_a_game_is_shown_as_text_and_as_a_picture():
    game = Game("brandubh", LOPSIDED)
    assert repr(game) == f"Game('brandubh', '{LOPSIDED}')"
    assert str(game).splitlines()[1] == "6  . a . . . . ."
    assert len(ElementTree.fromstring(game._repr_svg_()).findall("{*}circle")) == 4
    picture = game.svg(arrows=["d4d7", Move("d4a4"), "f2f1"])
    assert (picture.count('"arrow best"'), picture.count('"arrow lesser"')) == (1, 2)


def test_perft_counts_and_can_be_interrupted(interrupt):
    assert Game("brandubh").perft(2) == 960
    with pytest.raises(ValueError, match="from 1 to 64"):
        Game().perft(-1)
    interrupt(lambda: Game().perft(8))


def test_a_chain_keeps_the_turn_until_it_stops():
    game = hnefi.Game("berserk", "11/9a1/11/7k3/1ad8/11/11/11/1ad8/9n1/3c7 a")
    game.play("d1d3")
    assert (game.turn, game.runner) == (hnefi.Side.ATTACKERS, "d3")
    assert game.piece_at("d3") is hnefi.Piece.COMMANDER
    assert game.board_array()[1, 9] == hnefi.Piece.KNIGHT
    actions = game.legal_actions()
    assert sorted(game.rules.move_of(action) for action in actions) == ["d3d3", "d3d7"]
    assert pickle.loads(pickle.dumps(game)) == game
    game.play("d3d3")
    assert (game.turn, game.runner) == (hnefi.Side.DEFENDERS, None)


def test_a_thread_with_a_small_stack_reads_rules_and_records_and_plays():
    moves = []

    def play():
        game, engine = Game("alea-evangelii ks:w"), hnefi.Engine()
        game.play(engine.search(game, hnefi.Limit(depth=1)).best_move)
        engine.evaluate(game)
        (record,) = hnefi.parse_records(hnefi.Record(game).export("otg"))
        moves.extend(record.game().moves)

    usual = threading.stack_size(128 * 1024)
    try:
        thread = threading.Thread(target=play)
        thread.start()
    finally:
        threading.stack_size(usual)
    thread.join()
    assert len(moves) == 1
