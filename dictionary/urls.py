from django.urls import path

from dictionary.views import list_editing, lists, words

urlpatterns = [
    path("words", words.search, name="words"),
    path("words/<str:word>", words.word, name="word"),
    path("words/<str:word>/appeal", words.appeal, name="appeal"),
    path("lists", lists.my_lists, name="word-lists"),
    path("lists/new", list_editing.edit, name="new-word-list"),
    path("lists/<slug:key>", lists.word_list, name="word-list"),
    path("lists/<slug:key>/edit", list_editing.edit, name="edit-word-list"),
    path("lists/<slug:key>/delete", lists.delete, name="delete-word-list"),
]
