import numpy as np
import pytest
from sklearn.linear_model import Ridge as Peer

from core.statistics.ridge import Ridge

CHANCE = np.random.default_rng(1)
TABLE = CHANCE.normal(3, 1, (40, 4))
GOAL = TABLE @ [1, -2, 0, 0.5] + CHANCE.normal(size=40)


@pytest.mark.parametrize("per_row", [False, True])
@pytest.mark.parametrize("scale", [np.ones(4), np.array([1, 3, 0.1, 1])])
def test_the_path_is_scikit_learns(per_row, scale):
    slopes, intercepts = Ridge(TABLE, GOAL, per_row=per_row).path([0.1, 10], scale)
    for place, penalty in enumerate([0.1, 10]):
        peer = Peer(penalty * len(GOAL) if per_row else penalty).fit(TABLE * scale, GOAL)
        assert slopes[:, place] == pytest.approx(peer.coef_ * scale)
        assert intercepts[place] == pytest.approx(peer.intercept_)


def test_some_columns_are_fitted_as_if_there_were_no_others():
    expected = Peer(5).fit(TABLE[:, [3, 1]], GOAL).predict(TABLE[:, [3, 1]])
    assert Ridge(TABLE, GOAL).predict(TABLE, [3, 1], 5) == pytest.approx(expected)
