"""Settings of the network and its training, on top of the graph's."""

from typing import Literal, Self

from pydantic import Field, model_validator

from tennis_assets.graphs.dominance import GraphSettings


class MagnetSettings(GraphSettings):
    """The defaults are the paper's (Table 2, sections 4.2 and 4.3)."""

    chebyshev_order: int = Field(default=1, ge=1, le=8, description="K: hops per layer.")
    layers: int = Field(default=2, ge=1, le=4, description="Graph convolutions.")
    hidden: int = Field(default=16, ge=1, le=1024, description="Channels per layer.")
    activation: bool = Field(default=False, description="Whether a complex ReLU follows each layer.")
    q: float = Field(default=0.237812, ge=0, le=0.25, description="How much an edge's direction counts.")
    node_features: Literal["degrees", "attributes", "rich", "constant", "random"] = Field(
        default="degrees",
        description="Out- and in-degree; those with height, weight, age and hand; those with margin and "
        "rank; ones; or four fixed random numbers.",
    )
    edge_weights: Literal["dominance", "evidence", "uniform", "none"] = Field(
        default="dominance",
        description="Equation 3's score; that score, weakened where it is old or thin; ones; or no edges.",
    )
    cycle_rank: int = Field(
        default=0, ge=0, le=32, description="Cycles that the pair term can hold. 0 omits it."
    )
    levels: Literal["tour", "challenger", "all"] = Field(
        default="tour", description="Lowest level in the graph. `challenger` includes tour qualifying."
    )
    history_seasons: int = Field(default=100, ge=1, description="Earlier seasons that the graphs see.")
    weekly_graph: bool = Field(default=False, description="Take a new graph each week, not each day.")

    learning_rate: float = Field(default=0.00176857, gt=0, description="Adam's step size.")
    weight_decay: float = Field(default=1e-5, ge=0, description="Adam's L2 penalty.")
    style_prior: float = Field(default=4.0, ge=0, description="Precision of the normal prior on a style.")
    dropout: float = Field(default=0.3, ge=0, lt=1, description="On the pair embedding.")
    gradient_clip: float = Field(default=1.0, gt=0, description="Largest gradient norm.")
    label_share: float = Field(
        default=0.15, gt=0, lt=1, description="The latest share of history, as labels."
    )
    min_labels: int = Field(default=20, ge=1, description="Training waits for this many labelled matches.")
    max_labels: int = Field(default=2000, ge=10, description="Most matches in the label window.")
    label_blocks: int = Field(
        default=1,
        ge=1,
        le=50,
        description="Parts of the label window, each with the graph before it.",
    )
    initial_epochs: int = Field(default=100, ge=1, description="First training under the paper's protocol.")
    season_epochs: int = Field(
        default=100, ge=1, description="First training of each season's fresh network."
    )
    retrain_epochs: int = Field(default=30, ge=0, description="Each later training.")
    retrain_every: int = Field(default=38, ge=1, description="Tournament rounds between trainings.")
    seed: int = Field(default=0, ge=0, description="Seeds the weights and the dropout.")


# Appendix B: almost no decay, no age limit and no information across surfaces.
EARLY_MODEL = MagnetSettings(
    decay=0.01, max_edge_age=100, min_dominance_percentile=0, hard_clay=0, hard_grass=0, clay_grass=0
)


class MagnetPlusSettings(MagnetSettings):
    """Richer nodes, edges and levels, and a pair term. Chosen on the seasons before 2022."""

    min_dominance_percentile: float = 0.0
    node_features: Literal["degrees", "attributes", "rich", "constant", "random"] = "rich"
    edge_weights: Literal["dominance", "evidence", "uniform", "none"] = "evidence"
    decay: float = 1.2
    max_edge_age: float = 3.0
    label_share: float = 0.5
    min_labels: int = 300
    label_blocks: int = 4
    season_epochs: int = 200
    cycle_rank: int = 2
    style_prior: float = 10.0
    levels: Literal["tour", "challenger", "all"] = "all"
    history_seasons: int = 6
    weekly_graph: bool = True
    learning_rate: float = 0.004
    retrain_every: int = 250

    @model_validator(mode="after")
    def _within_bounds(self) -> Self:
        """A field that is declared again loses its bounds."""
        MagnetSettings(**self.model_dump())
        return self
