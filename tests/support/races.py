import threading
from concurrent.futures import ThreadPoolExecutor

from django.db import connection


def at_once(*works):
    """Each on a thread and a database connection of its own. Gives each one's result or exception."""
    line = threading.Barrier(len(works))

    def run(work):
        line.wait()
        try:
            return work()
        except Exception as error:
            return error
        finally:
            connection.close()

    with ThreadPoolExecutor(len(works)) as pool:
        return list(pool.map(run, works))
