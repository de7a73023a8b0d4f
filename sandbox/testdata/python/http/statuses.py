from http import HTTPMethod, HTTPStatus

print([(status.value, status.phrase) for status in HTTPStatus])
missing = HTTPStatus(404)
print(missing, repr(missing), missing.is_client_error, missing.is_success, HTTPStatus.UNPROCESSABLE_ENTITY.name, list(HTTPMethod), HTTPMethod.GET == "GET")
