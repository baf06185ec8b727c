import numpy as np
import pytest
import torch

from benchmarks.stock_magnet import StockNetwork
from tennis_assets.graphs.results import next_day
from tennis_assets.models.magnet.inputs import NetworkHistory
from tennis_assets.models.magnet.settings import MagnetPlusSettings, MagnetSettings
from tennis_assets.models.magnet.state import MagnetState
from tennis_assets.models.magnet.training import Batch, Network
from tennis_assets.models.magnet.walk import walk_seasons
from tennis_assets_tests.invented import ladder, league

MATCHES = ladder(days=420, per_day=5)


def networks(**options):
    """The fast and the stock network with the same weights, and some labels."""
    settings = MagnetSettings(hidden=8, **options)
    history = NetworkHistory(MATCHES, settings)
    fast, stock = Network(settings, len(history.players)), StockNetwork(settings, len(history.players))
    generator = torch.Generator().manual_seed(0)
    with torch.no_grad():
        for name, tensor in fast.parameters.items():
            # Biases start at zero, where a mistake in them would not show.
            tensor += 0.3 * torch.randn(tensor.shape, generator=generator)
            stock.parameters[name].copy_(tensor)
    return fast, stock, history.labels(next_day(MATCHES))


@pytest.mark.parametrize("activation", [False, True])
@pytest.mark.parametrize(("order", "layers"), [(1, 1), (1, 2), (2, 2), (3, 3)])
def test_outputs_and_gradients_equal_the_librarys(order, layers, activation):
    fast, stock, labels = networks(chebyshev_order=order, layers=layers, activation=activation, dropout=0)
    assert len(labels) == 3
    ours, theirs = fast.loss(Batch(labels, fast.settings), 0), stock.stock_loss(stock.tensors(labels))
    assert ours.item() == pytest.approx(theirs.item(), rel=1e-5)
    ours.backward()
    theirs.backward()
    for name, tensor in fast.parameters.items():
        torch.testing.assert_close(tensor.grad, stock.parameters[name].grad, atol=1e-5, rtol=1e-3)

    fast.train(labels, epochs=0)
    graph = labels[1].graph
    a, b = np.arange(-1, 20), np.arange(19, 40)
    assert fast.forecast_sets(graph, a, b) == pytest.approx(stock.forecast_sets(graph, a, b), abs=1e-5)


def test_dropout_has_the_librarys_mean_and_spread():
    fast, stock, labels = networks()
    batch, inputs = Batch(labels[:1], fast.settings), stock.tensors(labels[:1])[0]
    real, imaginary, edges, _, weight = inputs[0]
    pair = torch.tensor([[labels[0].u[0], labels[0].v[0]]]).repeat(20_000, 1)
    torch.manual_seed(0)
    with torch.no_grad():
        theirs = -stock.model.train()(real, imaginary, edges, pair, weight).diff()
        ours = torch.stack([fast.logits(batch, 0.3)[0] for _ in range(2000)])
    assert abs(ours.mean() - theirs.mean()) < 0.1 * theirs.std()
    assert ours.std().item() == pytest.approx(theirs.std().item(), rel=0.06)


def walk(matches, settings, season=2021):
    [(_, forecasts, files)] = walk_seasons(matches, [season], settings, "magnet")
    return forecasts.merge(matches[["match_id", "a_won"]]), files


def brier(rows):
    return ((rows["p_a"] - rows["a_won"]) ** 2).mean()


@pytest.mark.parametrize("settings", [MagnetSettings(retrain_every=27), MagnetPlusSettings()])
def test_the_stored_state_gives_the_next_days_backtest_in_either_order(settings):
    # The last day is a Monday, after a weekend without play.
    matches = MATCHES[(MATCHES["date"] < "2021-02-20") | (MATCHES["date"] == "2021-02-22")]
    last = matches["date"] == matches["date"].max()
    backtest, _ = walk(matches, settings)
    state = MagnetState.from_files(walk(matches[~last], settings)[1])
    assert brier(backtest) < 0.19
    fixtures = matches[last]
    assert state.predict(fixtures) == pytest.approx(backtest["p_a"].tail(last.sum()).to_numpy(), abs=1e-6)
    swapped = fixtures.assign(player_a=fixtures["player_b"], player_b=fixtures["player_a"])
    assert state.predict(swapped) == pytest.approx(1 - state.predict(fixtures), abs=1e-12)


def test_the_seed_decides_the_run():
    first, again, other = (walk(MATCHES, MagnetSettings(season_epochs=20, seed=s))[1] for s in (1, 1, 2))
    assert first == again
    assert first["weights.npz"] != other["weights.npz"]


def test_only_the_pair_term_learns_rock_paper_scissors():
    hand = np.arange(30) % 3
    matches = league(1.5 * np.array([0, 1, -1])[(hand[:, None] - hand) % 3], days=460)
    assert brier(walk(matches, MagnetSettings(label_share=0.6))[0]) > 0.24
    assert brier(walk(matches, MagnetPlusSettings(label_share=0.6, cycle_rank=0))[0]) > 0.24
    # Knowing every hand would score 0.133, since a third of the matches are between equals.
    assert brier(walk(matches, MagnetPlusSettings(label_share=0.6))[0]) < 0.17


def test_a_first_season_starts_at_even_chances():
    forecasts, _ = walk(MATCHES, MagnetSettings(season_epochs=20), 2020)
    assert (forecasts["p_a"].head(50) == 0.5).all()
    assert forecasts["p_a"].tail(50).std() > 0
