"""Messages of Django and allauth that our pages show, and that they translate with Sie or usted.

Naming one here puts it in our catalogues, which are read before theirs.
"""

from django.utils.translation import gettext_noop, ngettext_lazy

# allauth: accounts
gettext_noop("Please type your current password.")
gettext_noop("Too many failed login attempts. Try again later.")
gettext_noop("The username and/or password you specified are not correct.")
gettext_noop("You must type the same password each time.")
gettext_noop("Use your password")
gettext_noop("Please reauthenticate to safeguard your account.")
gettext_noop("Are you sure you want to sign out?")
gettext_noop("You have signed out.")
gettext_noop("You are already logged in as %(user_display)s.")
gettext_noop("This step has expired. Please start again.")
gettext_noop("Your password is now changed.")

# allauth: email addresses
gettext_noop("You cannot remove your primary email address.")
gettext_noop("You cannot remove your primary email address (%(email)s).")
gettext_noop("Your primary email address must be verified.")
gettext_noop("Your email address is still pending verification.")
gettext_noop("You have confirmed %(email)s.")
gettext_noop(
    'Please confirm that <a href="mailto:%(email)s">%(email)s</a> is an email address for'
    " user %(user_display)s."
)
gettext_noop(
    "This email confirmation link expired or is invalid. Please <a "
    'href="%(email_url)s">issue a new email confirmation request</a>.'
)
gettext_noop(
    "You currently do not have any email address set up. You should really add an email "
    "address so you can receive notifications, reset your password, etc."
)
gettext_noop("Verify Your Email Address")
gettext_noop(
    "We have sent an email to you for verification. Follow the link provided to finalize "
    "the signup process. If you do not see the verification email in your main inbox, "
    "check your spam folder. Please contact us if you do not receive the verification "
    "email within a few minutes."
)

# allauth: the second factor
gettext_noop("Use authenticator app or code")
gettext_noop("You cannot generate recovery codes without having two-factor authentication enabled.")
gettext_noop(
    "Your account is protected by two-factor authentication. Please enter an authenticator code:"
)
gettext_noop("Enter an authenticator code:")
gettext_noop("You are about to generate a new set of recovery codes for your account.")
gettext_noop("This action will invalidate your existing codes.")
gettext_noop("Are you sure?")
gettext_noop("You are about to deactivate authenticator app based authentication. Are you sure?")

# Django: forms
gettext_noop("Enter a valid value.")
gettext_noop("Enter a valid email address.")
gettext_noop("Enter a number.")
gettext_noop("Enter a whole number.")
gettext_noop("Enter a valid date.")
gettext_noop("Enter a list of values.")
gettext_noop("Ensure this value is less than or equal to %(limit_value)s.")
gettext_noop("Ensure this value is greater than or equal to %(limit_value)s.")
gettext_noop("Select a valid choice. %(value)s is not one of the available choices.")
gettext_noop("Select a valid choice. That choice is not one of the available choices.")
gettext_noop("No file was submitted. Check the encoding type on the form.")
gettext_noop("Your password can’t be a commonly used password.")
ngettext_lazy(
    "Your password must contain at least %(min_length)d character.",
    "Your password must contain at least %(min_length)d characters.",
)
ngettext_lazy(
    "Ensure this value has at most %(limit_value)d character (it has %(show_value)d).",
    "Ensure this value has at most %(limit_value)d characters (it has %(show_value)d).",
)

# Django: the admin
gettext_noop("Select %s")
gettext_noop("Select %s to change")
gettext_noop("Select %s to view")
gettext_noop("Select this object for an action - {}")
gettext_noop("Select all objects on this page for an action")
gettext_noop("Hold down “Control”, or “Command” on a Mac, to select more than one.")
gettext_noop("You may edit it again below.")
gettext_noop("The {name} “{obj}” was added successfully. You may add another {name} below.")
gettext_noop("The {name} “{obj}” was changed successfully. You may add another {name} below.")
gettext_noop("The {name} “{obj}” was changed successfully. You may edit it again below.")
ngettext_lazy("Please correct the error below.", "Please correct the errors below.")
gettext_noop(
    'Are you sure you want to delete the %(object_name)s "%(escaped_object)s"? All of the'
    " following related items will be deleted:"
)
gettext_noop(
    "Are you sure you want to delete the selected %(objects_name)s? All of the following "
    "objects and their related items will be deleted:"
)
gettext_noop(
    "Deleting the %(object_name)s '%(escaped_object)s' would result in deleting related "
    "objects, but your account doesn't have permission to delete the following types of "
    "objects:"
)
gettext_noop(
    "Deleting the selected %(objects_name)s would result in deleting related objects, but"
    " your account doesn't have permission to delete the following types of objects:"
)
gettext_noop(
    "The groups this user belongs to. A user will get all permissions granted to each of "
    "their groups."
)
