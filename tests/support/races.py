from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

from django.db import connection


def race(*actions):
    """Run actions together, each on its own connection. Gives each one's result or exception.

    The test needs the `committed` fixture.
    """
    barrier = Barrier(len(actions))

    def run(action):
        try:
            connection.ensure_connection()
            barrier.wait(30)
            return action()
        except Exception as error:
            return error
        finally:
            connection.close()

    with ThreadPoolExecutor(len(actions)) as threads:
        return list(threads.map(run, actions))
