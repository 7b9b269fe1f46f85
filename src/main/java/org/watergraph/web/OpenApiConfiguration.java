package org.watergraph.web;

import io.swagger.v3.oas.annotations.OpenAPIDefinition;
import io.swagger.v3.oas.annotations.info.Info;
import io.swagger.v3.oas.annotations.info.License;
import org.springframework.context.annotation.Configuration;

/** The info section of the OpenAPI document, which Swagger UI also shows. */
@Configuration(proxyBeanMethods = false)
@OpenAPIDefinition(
    info =
        @Info(
            title = "WaterGraph",
            version = "1",
            description =
                "What is downstream, who goes dry, which valves to close and what lies in a shape."
                    + " Errors are RFC 9457 problems.",
            license = @License(name = "Apache-2.0")))
class OpenApiConfiguration {}
