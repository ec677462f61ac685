"""Turns the photographs of sources.toml into table tops and cut-out hands for the simulator.

MediaPipe finds each hand's joints, and GrabCut its outline from those, so the cut-outs are model-labelled.
"""

import argparse
import subprocess
import tomllib
from collections.abc import Iterator
from pathlib import Path

import cv2
import numpy as np
from mediapipe.python.solutions.hands import HAND_CONNECTIONS, Hands

LONGEST_SIDE = 640
# A cut-out is a square with the fingertips near the middle of its top, and the wrist near that of its bottom.
CUTOUT_SIDE, TIP_ROW, WRIST_ROW = 96, 6, 86


def photographs(sources: list[dict[str, str]], clones: Path) -> Iterator[np.ndarray]:
    for source in sources:
        clone = clones / source["repository"]
        if not clone.exists():
            subprocess.run(["git", "clone", f"https://github.com/{source['repository']}", clone], check=True)
            subprocess.run(["git", "-C", clone, "checkout", source["commit"]], check=True)
        paths = sorted(path for path in clone.glob(source["files"]) if path.suffix.lower() == ".jpg")
        for path in paths[:: int(source["every"])]:
            picture = cv2.imread(str(path))
            zoom = min(1.0, LONGEST_SIDE / max(picture.shape))
            yield cv2.resize(picture, None, fx=zoom, fy=zoom, interpolation=cv2.INTER_AREA)


def joints_in(picture: np.ndarray, finder: Hands) -> np.ndarray | None:
    """In pixels, the wrist first."""
    found = finder.process(cv2.cvtColor(picture, cv2.COLOR_BGR2RGB)).multi_hand_landmarks
    return np.array([(joint.x, joint.y) for joint in found[0].landmark]) * picture.shape[1::-1] if found else None


def cut_out(picture: np.ndarray, joints: np.ndarray) -> np.ndarray:
    wrist = joints[0]
    along = max(joints - wrist, key=lambda reach: float(np.hypot(*reach))) * 1.06
    across = np.array([-along[1], along[0]])
    middle, length = CUTOUT_SIDE / 2, WRIST_ROW - TIP_ROW
    upright = cv2.getAffineTransform(
        np.array([wrist, wrist + along, wrist + across], np.float32),
        np.array([(middle, WRIST_ROW), (middle, TIP_ROW), (middle + length, WRIST_ROW)], np.float32),
    )
    hand = cv2.warpAffine(picture, upright, (CUTOUT_SIDE, CUTOUT_SIDE), borderMode=cv2.BORDER_REPLICATE)
    points = cv2.transform(joints[None], upright)[0].round().astype(int)
    mask = np.full(hand.shape[:2], cv2.GC_BGD, np.uint8)
    for thickness, belief in (30, cv2.GC_PR_BGD), (9, cv2.GC_PR_FGD), (2, cv2.GC_FGD):
        for start, end in HAND_CONNECTIONS:
            cv2.line(mask, tuple(points[start]), tuple(points[end]), [belief], thickness)
    cv2.grabCut(hand, mask, (0, 0, 0, 0), np.zeros((1, 65)), np.zeros((1, 65)), 2, cv2.GC_INIT_WITH_MASK)
    # The rim is mixed with the wall behind it.
    inside = cv2.erode(np.isin(mask, (cv2.GC_FGD, cv2.GC_PR_FGD)).astype(np.uint8) * 255, np.ones((2, 2), np.uint8))
    return np.dstack((hand, cv2.blur(inside, (2, 2))))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--clones", type=Path, required=True, help="where the repositories are, or are to be put")
    parser.add_argument("--out", type=Path, required=True)
    args = parser.parse_args()
    sources = tomllib.loads(Path(__file__).with_name("sources.toml").read_text())
    for folder in "surfaces", "hands":
        (args.out / folder).mkdir(parents=True, exist_ok=True)
    with Hands(static_image_mode=True, max_num_hands=1, model_complexity=0) as finder:
        for number, picture in enumerate(photographs(sources["surfaces"], args.clones)):
            # A hand in a table top would be taught as no hand.
            if joints_in(picture, finder) is None:
                cv2.imwrite(str(args.out / f"surfaces/{number:04}.jpg"), picture)
        for number, picture in enumerate(photographs(sources["hands"], args.clones)):
            if (joints := joints_in(picture, finder)) is not None:
                cv2.imwrite(str(args.out / f"hands/{number:04}.png"), cut_out(picture, joints))


if __name__ == "__main__":
    main()
