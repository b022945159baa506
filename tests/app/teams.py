"""A service with two teams, and tokens for them."""

import json
import os
from unittest.mock import patch

from app.api.teams import NewToken, create_token
from app.service_settings import ServiceSettings
from app.store.storage import Storage
from tests.app.harness import SECRET, environment


def two_teams(folder, receiver):
    """The settings. Each team has a log root under ``folder``, and a webhook at a path of its name."""
    teams = {
        name: {
            "log_roots": [str(folder / name)],
            "namespaces": [f"{name}-ns"],
            "slurm_accounts": [f"{name}-account"],
            "nodes": ["node-[7-10]", f"{name}-host*"],
            "jobs": [f"{name}-*", "*-job"],
            "webhook_url": f"{receiver.url}/{name}",
            "webhook_secret": SECRET,
        }
        for name in ("vision", "speech")
    }
    return {"home": folder / "home", "min_free_disk": 0, "teams": json.dumps(teams)}


def make_tokens(server, **wanted):
    """For each name a role, a team and perhaps True for all teams. Gives a client for each."""
    with patch.dict(os.environ, environment(**server.settings)):
        settings = ServiceSettings()
    storage, clients = Storage(settings), {}
    for name, (role, team, *all_teams) in wanted.items():
        new = NewToken(name=name, role=role, team=team, all_teams=bool(all_teams))
        clients[name] = server.client(create_token(new, settings, storage.tokens, "test").token)
    storage.engine.dispose()
    return clients


def token_of(client):
    return client.headers["authorization"].removeprefix("Bearer ")
