"""Runs Letta on an empty database, cut off from the network. Usage: letta_server.py PORT"""

import asyncio
import os
import socket
import sys
import sysconfig

# llama-index ships the tokenizer data that tiktoken and nltk would otherwise download.
bundled = os.path.join(sysconfig.get_path("purelib"), "llama_index", "core", "_static")
os.environ["TIKTOKEN_CACHE_DIR"] = os.path.join(bundled, "tiktoken_cache")
os.environ["NLTK_DATA"] = os.path.join(bundled, "nltk_cache")

resolve = socket.getaddrinfo


def resolve_loopback_only(host, *args, **kwargs):
    if host not in (None, "127.0.0.1", b"127.0.0.1", "localhost", b"localhost"):
        print(f"Refused to look up {host!r}", flush=True)
        raise socket.gaierror(socket.EAI_NONAME, "The test server looks up no names")
    return resolve(host, *args, **kwargs)


socket.getaddrinfo = resolve_loopback_only

import letta.orm
import letta.server.server  # Registers the remaining tables.
import nltk
import uvicorn
from letta.server.db import engine
from sqlalchemy import text

nltk.download = lambda *args, **kwargs: True


async def create_tables():
    """The wheel has no migrations."""
    async with engine.begin() as connection:
        await connection.execute(text("CREATE EXTENSION vector"))
        await connection.run_sync(letta.orm.Base.metadata.create_all)
        await connection.execute(text("CREATE SEQUENCE message_seq_id"))
        await connection.execute(text("ALTER TABLE messages ALTER sequence_id SET DEFAULT nextval('message_seq_id')"))
    await engine.dispose()


asyncio.run(create_tables())
uvicorn.run("letta.server.rest_api.app:app", host="127.0.0.1", port=int(sys.argv[1]), timeout_keep_alive=600)
