"""How often the line that states a failure's cause is in the model's brief.

python -m benchmarks.model_brief CASES
"""

import argparse
import statistics
from pathlib import Path

from agents.graph import investigate
from agents.model.brief import brief
from agents.model.config import ModelConfig
from agents.model.conversation import brief_tokens
from agents.model.tokens import count_tokens
from app.evaluation.cases import find_cases
from app.pipeline import case_from_logs
from knowledge.catalog import load_signatures


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("cases", type=Path, help="a folder of cases")
    parser.add_argument(
        "--context", type=int, default=ModelConfig.context_tokens, help="the window, in tokens"
    )
    args = parser.parse_args()
    signatures, sizes, found, asked = load_signatures(), [], 0, 0
    for labelled in find_cases(args.cases):
        if not (proofs := labelled.expected.get("root_evidence")):
            continue
        with case_from_logs([labelled.logs], signatures, workers=1) as case:
            state = investigate(case).agent_state
            text = brief(state, brief_tokens(args.context))
        is_in = any(" ".join(proof.split()) in text for proof in proofs)
        sizes.append(count_tokens(text))
        found += is_in
        asked += state.is_worth_asking
        if not (is_in and state.is_worth_asking):
            print(f"{labelled.name}: {'no model is asked' if is_in else 'the line is missing'}", flush=True)
    if not sizes:
        parser.error("no case has root_evidence")
    print(f"The root line is in {found} of {len(sizes)} briefs ({found / len(sizes):.1%}).")
    print(f"A model is asked about {asked}. The median brief has {statistics.median(sizes):.0f} tokens.")


if __name__ == "__main__":
    main()
