"""People who play one Swiss after another, with a short break between rounds."""

import asyncio

from benchmarks.drill.rooms import Room


class Tournament(Room):
    async def open(self) -> None:
        self.path = f"/events/{(await self.ask('POST', '/events', self.setup))['code']}"
        for person in self.people:
            await self.ask("POST", f"{self.path}/join", person=person)

    async def play_on(self) -> None:
        await self.ask("POST", f"{self.path}/start")
        while not self.is_resting:
            event = await self.ask("GET", self.path)
            if event["status"] == "finished":
                await self.open()
                await self.ask("POST", f"{self.path}/start")
            # The standings' ids rise in the order of entry.
            entered = sorted(event["standings"], key=lambda each: each["id"])
            people = {
                each["name"]: person for each, person in zip(entered, self.people, strict=True)
            }
            self.seats = [
                self.connect(table["game_id"], people[name])
                for table in event["tables"]
                if table["points"] is None
                for name in table["players"]
            ]
            try:
                await asyncio.gather(*map(self._take_part, self.seats))
            finally:
                await asyncio.gather(*(seat.close() for seat in self.seats))
            await asyncio.sleep(0.3)
