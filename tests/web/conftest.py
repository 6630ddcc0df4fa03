import pytest

from tests.support.servers import SHARED_LIMITS, Server, SharedServer, check_log


@pytest.fixture(scope="session")
def shared_server(tmp_path_factory):
    """Gives this worker's server, which starts on first use, and again if it has died."""
    servers = []

    def running():
        if not servers or servers[-1].process.poll() is not None:
            servers.append(Server(tmp_path_factory.mktemp("server"), seed="shared", **SHARED_LIMITS).start())
        return servers[-1]

    yield running
    for server in servers:
        server.stop()
    for server in servers:
        check_log(server.log)  # also for what came between two tests


@pytest.fixture
def serve(serve, shared_server, dice_seed):
    """Here a plain `serve()` gives the worker's shared server. Any option, or `own=True`, starts a new one."""
    views = []

    def serve_or_share(*options, own=False, **settings):
        if own or options or settings or views:
            return serve(*options, **settings)
        server = shared_server()
        server.reseed(f"{dice_seed} shared server")
        views.append(SharedServer(server))
        return views[0]

    yield serve_or_share
    for view in views:
        check_log(view.log)
