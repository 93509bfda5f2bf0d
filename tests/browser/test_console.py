def test_each_kind_of_error_in_a_page_would_fail_a_test(people):
    page = people.visitor()
    page.goto("/words")
    people.provoke("404 .*/on-purpose")
    page.evaluate("""async () => {
      await fetch("/on-purpose");
      await fetch("/by-mistake");
      console.error("logged");
      document.body.append(Object.assign(document.createElement("script"), { text: "0" }));
      setTimeout(() => { throw new Error("thrown") });
      await new Promise((resolve) => setTimeout(resolve));
    }""")
    page.goto("/")
    found, people.errors[:] = "\n".join(people.errors), []
    for sign in ("/by-mistake", "logged", "Content Security Policy", "thrown"):
        assert sign in found
    assert "/on-purpose" not in found
