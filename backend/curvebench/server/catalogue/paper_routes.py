from curvebench.core import names
from curvebench.core.papers import Figure, Paper, load_papers, published_figures
from curvebench.protocol.bodies import Page
from curvebench.record.fields import Name
from curvebench.server.http.paging import Paging, page_of
from curvebench.server.http.routing import feature_router

router = feature_router("papers")


@router.get("/papers")
def list_papers(paging: Paging) -> Page[Paper]:
    return page_of(list(load_papers().values()), paging, lambda paper: paper.id)


@router.get("/published")
def list_published(paging: Paging, paper: Name | None = None) -> Page[Figure]:
    """The figures that the papers print, in the order printed."""
    figures = published_figures()
    if paper:
        names.require("paper", paper, load_papers())
        figures = [figure for figure in figures if figure.paper == paper]
    return page_of(figures, paging, lambda figure: figure.id)
