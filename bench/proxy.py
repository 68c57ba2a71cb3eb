"""A proxy on loopback that delays and throttles what passes: proxy.py PORT TARGET ROUND_TRIP BITS."""

import asyncio
import contextlib
import sys


class Link:
    """One line, whose bandwidth all connections share."""

    def __init__(self, target: int, round_trip: float, bits: float) -> None:
        self.target, self.round_trip, self.bits = target, round_trip, bits
        self.free_at = 0.0

    async def carry(self, source: asyncio.StreamReader, sink: asyncio.StreamWriter, bits: float) -> None:
        loop = asyncio.get_running_loop()

        def deliver(chunk: bytes) -> None:
            if not sink.is_closing():
                sink.write(chunk)

        with contextlib.suppress(ConnectionError):
            while chunk := await source.read(4096 if bits else 2**20):
                if bits:
                    self.free_at = max(self.free_at, loop.time() - 0.005) + len(chunk) * 8 / bits
                    await asyncio.sleep(self.free_at - loop.time())
                loop.call_later(self.round_trip / 2, deliver, chunk)
        loop.call_later(self.round_trip / 2 + 0.001, sink.close)

    async def join(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        await asyncio.sleep(self.round_trip)  # the handshake
        from_server, to_server = await asyncio.open_connection("127.0.0.1", self.target)
        await asyncio.gather(self.carry(reader, to_server, 0), self.carry(from_server, writer, self.bits))


async def main(port: str, target: str, round_trip: str, bits: str) -> None:
    link = Link(int(target), float(round_trip), float(bits))
    await (await asyncio.start_server(link.join, "127.0.0.1", int(port))).serve_forever()


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))
