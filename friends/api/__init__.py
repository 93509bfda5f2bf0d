"""One router for each feature."""

from ninja import Router

from friends.api import challenges, friendships, privacy, queue, today

router = Router()
router.add_router("/friends", friendships.router, tags=["friends"])
router.add_router("/challenges", challenges.router, tags=["challenges"])
router.add_router("/queue", queue.router, tags=["queue"])
router.add_router("/privacy", privacy.router, tags=["friends"])
router.add_router("/today", today.router, tags=["friends"])
