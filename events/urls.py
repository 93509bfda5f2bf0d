from django.urls import path

from events.views import cards, classes, controls, creating, events, marking

urlpatterns = [
    path("events", events.event_list, name="events"),
    path("events/new", creating.new, name="new-event"),
    path("e/<slug:code>", events.event_page, name="event"),
    path("e/<slug:code>/table", events.cross_table, name="cross-table"),
    path("e/<slug:code>/screen", events.screen, name="event-screen"),
    path("e/<slug:code>/manage", events.manage, name="manage-event"),
    path("e/<slug:code>/standings.csv", events.standings_csv, name="standings-csv"),
    path("e/<slug:code>/event.ics", events.calendar, name="event-calendar"),
    path("e/<slug:code>/do/<slug:action>", controls.control, name="event-control"),
    path("e/<slug:code>/results", marking.homework_results, name="homework-results"),
    path("g/<slug:game_id>/results", marking.race_results, name="race-results"),
    path("classes", classes.class_list, name="classes"),
    path("classes/<int:classroom_id>", classes.class_page, name="class"),
    path("classes/<int:classroom_id>/cards", classes.cards, name="cards"),
    path("classes/<int:classroom_id>/event", creating.new, name="class-event"),
    path("classes/<int:classroom_id>/lobby", classes.new_lobby, name="class-lobby"),
    path("classes/<int:classroom_id>/do/<slug:action>", classes.control, name="class-control"),
    path("card", cards.card, name="card"),
    path("card/<slug:code>", cards.card, name="card-link"),
]
