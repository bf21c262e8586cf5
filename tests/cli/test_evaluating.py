"""The recipes of docs/evaluating.md, run as they stand on the real packages."""

import re
import warnings
from pathlib import Path

import pytest

from towertour import format_moves
from towertour.puzzles import HanoiPuzzle

PAGE = (Path(__file__).parents[2] / "docs" / "evaluating.md").read_text("utf-8")
*BLOCKS, (_, ONE_REPLY), (_, IN_TURNS), (_, ENVIRONMENT) = re.findall(
    r"(?s)```(console|python)\n(.*?)```", PAGE
)
KNOWN = [HanoiPuzzle.random(5, distance=12, seed=seed) for seed in range(2)]


def evaluated(task, reply_to, **options):
    """The log of an Inspect task, on a mock model whose reply is a function of the messages."""
    inspect_ai = pytest.importorskip("inspect_ai")
    from inspect_ai.model import ModelOutput, ModelUsage, get_model

    def output_for(messages, *_):
        output = ModelOutput.from_content("mockllm", reply_to(messages))
        output.usage = ModelUsage()  # or the mock would download a tokenizer to count
        return output

    Path("task.py").write_text(task)
    model = get_model("mockllm/model", custom_outputs=output_for)
    (log,) = inspect_ai.eval("task.py", model=model, display="none", **options)
    assert log.status == "success"
    return log


def test_the_way_from_generate_to_a_table_is_true(run):
    assert len(BLOCKS) == 3
    for language, block in BLOCKS:
        if language == "python":
            exec(block, {})
        for step in block.split("$ towertour ")[1:]:
            line, _, printed = step.partition("\n")
            assert run(line) == (0, printed, "")


def test_the_inspect_task_scores_one_reply(run):
    solutions = {puzzle.prompt(): puzzle.solution() for puzzle in KNOWN}
    log = evaluated(ONE_REPLY, lambda messages: solutions.get(messages[-1].text, "No idea."))
    assert log.results.scores[0].metrics["mean"].value == 2 / 20


def test_the_inspect_task_in_turns_ends_at_a_win_or_at_the_cap(run):
    games = {puzzle.game().prompt(): puzzle.game() for puzzle in KNOWN}

    def reply_to(messages):
        """A known puzzle gets one slip and then a hint in each turn."""
        if (game := games.get(messages[0].text)) is None or len(messages) == 1:
            return "No idea."
        assert str(game) in messages[-1].text
        games[messages[0].text] = game.play(game.hint())
        return f"<answer>{next(format_moves([game.hint()], 'letters'))}</answer>"

    log = evaluated(IN_TURNS, reply_to, limit=3)
    turns = [sum(message.role == "assistant" for message in s.messages) for s in log.samples]
    assert (turns, [sample.scores["reached"].value for sample in log.samples]) == (
        [13, 13, 30],
        [1, 1, 0],
    )


@pytest.mark.parametrize("limit", [24, 25])
def test_the_inspect_task_keeps_the_last_turn_at_its_message_limit(run, limit):
    games = {puzzle.game().prompt(): puzzle.game() for puzzle in KNOWN}

    def reply_to(messages):
        game = games[messages[0].text]
        games[messages[0].text] = game.play(game.hint())
        return next(format_moves([game.hint()], "letters"))

    log = evaluated(IN_TURNS, reply_to, limit=1, message_limit=limit)
    assert log.samples[0].scores["reached"].value == 1


def environment():
    pytest.importorskip("gymnasium")
    exec(ENVIRONMENT, recipe := {})
    return recipe["HanoiEnv"], recipe["MOVES"]


def rewards_for_hints(env, moves):
    env.reset(seed=1)
    is_over = is_cut = False
    while not (is_over or is_cut):
        _, *ends = env.unwrapped.game.hint()
        _, reward, is_over, is_cut, _ = env.step(moves.index(tuple(ends)))
        yield reward


def test_the_gymnasium_environment_passes_its_check_and_rewards_a_win():
    kind, moves = environment()
    import gymnasium.utils.env_checker

    env = gymnasium.make(gymnasium.envs.registration.EnvSpec("Hanoi", kind), render_mode="ansi")
    with warnings.catch_warnings(action="error"):
        gymnasium.utils.env_checker.check_env(env.unwrapped)
    assert sum(rewards_for_hints(env, moves)) == pytest.approx(1)
    assert env.render() == str(env.unwrapped.game)


def test_the_gymnasium_environment_rewards_progress_when_it_is_cut_off():
    kind, moves = environment()
    from gymnasium.wrappers import TimeLimit

    earned = sum(rewards_for_hints(TimeLimit(env := kind(), 2), moves))
    assert earned == pytest.approx(0.4 * 2 / env.game.puzzle.distance)
