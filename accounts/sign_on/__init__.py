"""Single sign-on with one OpenID Connect provider, through allauth."""
